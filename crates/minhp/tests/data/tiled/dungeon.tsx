<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="dungeon" tilewidth="16" tileheight="16" tilecount="8" columns="8">
 <image source="dungeon.png" width="128" height="16"/>
 <tile id="1"><objectgroup><object id="1" x="0" y="0" width="16" height="16"/></objectgroup></tile>
 <tile id="2" type="Wall"/>
 <tile id="3" type="lava"><properties><property name="minhp" type="int" value="-2"/><property name="minhp-repeat" type="bool" value="true"/></properties></tile>
 <tile id="4" type="goblin"><properties><property name="hp" type="int" value="99"/></properties></tile>
 <tile id="5"><properties><property name="minhp" type="int" value="5"/></properties></tile>
</tileset>
