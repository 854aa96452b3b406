import * as fs from "fs";

type Rooms = number[][];

const rooms: Rooms = fs.readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));
console.log(rooms[rooms.length][0]);
