//! Tiled's XML files: maps, tilesets and templates.

use std::str::FromStr;

use quick_xml::events::Event;
use quick_xml::parser::{ElementParser, Parser};
use roxmltree::{Document, Node, ParsingOptions};
use serde::de::{DeserializeOwned, IgnoredAny};

use super::model::{
    self, Chunk, Data, ObjectTemplate, TiledLayer, TiledMap, TiledObject, TiledTile, Tileset,
};
use super::properties::Properties;
use crate::plain_text::shortened;
use crate::read::editor::Point;
use crate::read::fault::{Fault, complaint};
use crate::read::text::start_of_line;
use crate::words::Message;

/// The XML parser recurses once for each level of nesting.
const MAX_NESTING: usize = 64;

pub trait FromXml: Sized {
    const TAG: &str;

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault>;
}

/// A Tiled type that can be a file of its own, in XML or JSON.
pub trait TiledFile: FromXml + DeserializeOwned {
    /// What a message calls such a file.
    fn noun() -> Message;
}

impl TiledFile for TiledMap {
    fn noun() -> Message {
        Message::new("reading.tiled-file.map")
    }
}

impl TiledFile for Tileset {
    fn noun() -> Message {
        Message::new("reading.tiled-file.tileset")
    }
}

impl TiledFile for ObjectTemplate {
    fn noun() -> Message {
        Message::new("reading.tiled-file.template")
    }
}

pub fn parse<T: TiledFile>(text: &str) -> Result<T, Fault> {
    check_limits(text)?;
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document =
        Document::parse_with_options(text, options).map_err(|error| damaged(text, &error))?;
    let root = document.root_element();
    if !root.has_tag_name(T::TAG) {
        return Err(Fault::at(
            root.range().start,
            Message::new("reading.not-tiled.xml").with("file", T::noun()),
        ));
    }
    T::from_xml(root)
}

fn damaged(text: &str, error: &roxmltree::Error) -> Fault {
    let line_start = start_of_line(text, error.pos().row as usize);
    let column = text[line_start..]
        .char_indices()
        .nth(error.pos().col as usize - 1)
        .map_or(0, |(offset, _)| offset);
    let is_cut_short = matches!(
        error,
        roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream
    );
    let at = if is_cut_short {
        text.len()
    } else {
        line_start + column
    };
    Fault::at(
        at,
        Message::new("reading.damaged-xml").with("cause", complaint(error)),
    )
}

fn optional<T: FromStr>(node: Node<'_, '_>, name: &str) -> Result<Option<T>, Fault> {
    node.attribute(name)
        .map(|text| number(node, text))
        .transpose()
}

fn or_default<T: FromStr + Default>(node: Node<'_, '_>, name: &str) -> Result<T, Fault> {
    Ok(optional(node, name)?.unwrap_or_default())
}

fn number<T: FromStr>(node: Node<'_, '_>, text: &str) -> Result<T, Fault> {
    let fault = |_| {
        Fault::at(
            node.range().start,
            Message::new("reading.bad-xml-number").with("text", shortened(text.trim())),
        )
    };
    text.trim().parse().map_err(fault)
}

fn child<'a, 'i>(node: Node<'a, 'i>, tag: &str) -> Option<Node<'a, 'i>> {
    node.children().find(|child| child.has_tag_name(tag))
}

fn all<T: FromXml>(node: Node<'_, '_>) -> Result<Vec<T>, Fault> {
    node.children()
        .filter(|child| child.has_tag_name(T::TAG))
        .map(T::from_xml)
        .collect()
}

fn properties(node: Node<'_, '_>) -> Properties {
    let mut properties = Properties::default();
    add_members(node, "", &mut properties);
    properties
}

fn add_members(owner: Node<'_, '_>, prefix: &str, properties: &mut Properties) {
    let members = child(owner, "properties").into_iter();
    for member in members.flat_map(|list| list.children()) {
        if let Some(name) = member.attribute("name") {
            add_value(member, &format!("{prefix}{name}"), properties);
        }
    }
}

fn add_value(node: Node<'_, '_>, name: &str, properties: &mut Properties) {
    match node.attribute("type").unwrap_or_default() {
        "class" => add_members(node, &format!("{name}."), properties),
        "list" => {
            let items = node.children().filter(Node::is_element);
            items.for_each(|item| add_value(item, name, properties));
        }
        kind => {
            let text = node.attribute("value").or(node.text());
            let custom = node.attribute("propertytype").unwrap_or_default();
            properties.add(name, [kind, custom], text.unwrap_or_default());
        }
    }
}

fn layers(parent: Node<'_, '_>) -> Result<Vec<TiledLayer>, Fault> {
    const TAGS: [&str; 4] = ["layer", "objectgroup", "imagelayer", "group"];
    let is_layer = |node: &Node<'_, '_>| TAGS.contains(&node.tag_name().name());
    parent.children().filter(is_layer).map(layer).collect()
}

fn layer(node: Node<'_, '_>) -> Result<TiledLayer, Fault> {
    let mut layer = TiledLayer {
        r#type: if node.has_tag_name("layer") {
            "tilelayer"
        } else {
            node.tag_name().name()
        }
        .to_owned(),
        name: or_default(node, "name")?,
        class: or_default(node, "class")?,
        x: or_default(node, "x")?,
        y: or_default(node, "y")?,
        offsetx: or_default(node, "offsetx")?,
        offsety: or_default(node, "offsety")?,
        objects: all(node)?,
        layers: layers(node)?,
        properties: properties(node),
        ..TiledLayer::default()
    };
    if let Some(data) = child(node, "data") {
        layer.compression = or_default(data, "compression")?;
        for chunk in data.children().filter(|chunk| chunk.has_tag_name("chunk")) {
            layer.chunks.push(Chunk {
                x: or_default(chunk, "x")?,
                y: or_default(chunk, "y")?,
                width: or_default(chunk, "width")?,
                height: or_default(chunk, "height")?,
                data: tiles(chunk, data.attribute("encoding"))?,
            });
        }
        layer.data = layer
            .chunks
            .is_empty()
            .then(|| tiles(data, data.attribute("encoding")))
            .transpose()?;
    }
    Ok(layer)
}

fn tiles(node: Node<'_, '_>, encoding: Option<&str>) -> Result<Data, Fault> {
    let text = node.text().unwrap_or_default().trim();
    let tiles: Result<_, _> = match encoding {
        Some("base64") => return Ok(Data::Base64(text.to_owned())),
        Some("csv") => text
            .split_terminator(',')
            .map(|tile| number(node, tile))
            .collect(),
        None => node
            .children()
            .filter(|tile| tile.has_tag_name("tile"))
            .map(|tile| or_default(tile, "gid"))
            .collect(),
        Some(other) => Err(Fault::at(
            node.range().start,
            Message::new("reading.unknown-layer-encoding").with("found", shortened(other)),
        )),
    };
    tiles.map(Data::Tiles)
}

/// The width or the height of the image of a tileset or a tile, or 0 if that is not given.
fn image_side(owner: Node<'_, '_>, side: &str) -> Result<f64, Fault> {
    child(owner, "image").map_or(Ok(0.0), |image| or_default(image, side))
}

impl FromXml for TiledMap {
    const TAG: &str = "map";

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault> {
        Ok(Self {
            orientation: or_default(node, "orientation")?,
            infinite: or_default::<u8>(node, "infinite")? != 0,
            width: or_default(node, "width")?,
            height: or_default(node, "height")?,
            tilewidth: or_default(node, "tilewidth")?,
            tileheight: or_default(node, "tileheight")?,
            properties: properties(node),
            tilesets: all(node)?,
            layers: layers(node)?,
        })
    }
}

impl FromXml for Tileset {
    const TAG: &str = "tileset";

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault> {
        let offset = |node| {
            Ok::<_, Fault>(Point {
                x: or_default(node, "x")?,
                y: or_default(node, "y")?,
            })
        };
        Ok(Self {
            firstgid: or_default(node, "firstgid")?,
            source: node.attribute("source").map(str::to_owned),
            name: node.attribute("name").unwrap_or_default().to_owned(),
            tilewidth: or_default(node, "tilewidth")?,
            tileheight: or_default(node, "tileheight")?,
            tilecount: optional(node, "tilecount")?,
            imagewidth: image_side(node, "width")?,
            imageheight: image_side(node, "height")?,
            margin: or_default(node, "margin")?,
            spacing: or_default(node, "spacing")?,
            tilerendersize: or_default(node, "tilerendersize")?,
            fillmode: or_default(node, "fillmode")?,
            properties: properties(node),
            objectalignment: or_default(node, "objectalignment")?,
            tileoffset: child(node, "tileoffset")
                .map(offset)
                .transpose()?
                .unwrap_or_default(),
            tiles: model::by_id(all(node)?),
            ..Self::default()
        })
    }
}

impl FromXml for TiledTile {
    const TAG: &str = "tile";

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault> {
        let objectgroup = child(node, "objectgroup").map(layer).transpose()?;
        Ok(Self {
            id: or_default(node, "id")?,
            r#type: or_default(node, "type")?,
            class: or_default(node, "class")?,
            properties: properties(node),
            objectgroup,
            imagewidth: image_side(node, "width")?,
            imageheight: image_side(node, "height")?,
            width: or_default(node, "width")?,
            height: or_default(node, "height")?,
        })
    }
}

impl FromXml for TiledObject {
    const TAG: &str = "object";

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault> {
        let point = |pair: &str| {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            Ok::<_, Fault>(Point {
                x: number(node, x)?,
                y: number(node, y)?,
            })
        };
        let points = |tag| {
            let points = child(node, tag).and_then(|shape| shape.attribute("points"));
            points.map(|points| points.split_whitespace().map(point).collect())
        };
        Ok(Self {
            id: or_default(node, "id")?,
            template: node.attribute("template").map(str::to_owned),
            name: or_default(node, "name")?,
            r#type: or_default(node, "type")?,
            class: or_default(node, "class")?,
            gid: optional(node, "gid")?,
            x: or_default(node, "x")?,
            y: or_default(node, "y")?,
            width: or_default(node, "width")?,
            height: or_default(node, "height")?,
            rotation: optional(node, "rotation")?,
            ellipse: child(node, "ellipse").is_some(),
            capsule: child(node, "capsule").is_some(),
            point: child(node, "point").is_some(),
            text: child(node, "text").map(|_| IgnoredAny),
            polygon: points("polygon").transpose()?,
            polyline: points("polyline").transpose()?,
            properties: properties(node),
        })
    }
}

impl FromXml for ObjectTemplate {
    const TAG: &str = "template";

    fn from_xml(node: Node<'_, '_>) -> Result<Self, Fault> {
        let object = all(node)?
            .pop()
            .ok_or_else(|| Fault::at(node.range().start, Message::new("reading.empty-template")))?;
        Ok(Self {
            tileset: all(node)?.pop(),
            object,
        })
    }
}

/// Refuses XML that would exhaust the parser's stack or memory. Any other error is left for the
/// parser to report.
fn check_limits(text: &str) -> Result<(), Fault> {
    let mut events = quick_xml::Reader::from_str(text);
    events.config_mut().check_end_names = false;
    events.config_mut().allow_unmatched_ends = true;
    events.config_mut().allow_dangling_amp = true;
    let refuse = |at| {
        Err(Fault::at(
            at,
            Message::new("reading.xml-limits").with("limit", MAX_NESTING),
        ))
    };
    let mut depth = 0_usize;
    loop {
        let at = events.buffer_position() as usize;
        match events.read_event() {
            Ok(Event::Start(_)) if depth == MAX_NESTING => return refuse(at),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(_)) => {
                let doctype = &text[at..events.buffer_position() as usize];
                if let Some(offset) = unsafe_declaration(doctype) {
                    return refuse(at + offset);
                }
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            Err(_) => {
                let declaration = unsafe_declaration(&text[at..]);
                return declaration.map_or(Ok(()), |offset| refuse(at + offset));
            }
        }
    }
}

/// The position of an entity definition, or of a declaration whose first `>` is inside quotes.
/// `roxmltree` ends the declaration there, and so would read markup that was not checked here.
fn unsafe_declaration(markup: &str) -> Option<usize> {
    let mut at = 0;
    for tag in markup.split_inclusive('>') {
        if let Some(start) = tag.find("<!ENTITY") {
            return Some(at + start);
        }
        let start = ["<!ATTLIST", "<!ELEMENT", "<!NOTATION"]
            .iter()
            .filter_map(|name| tag.find(name))
            .min();
        if let Some(start) = start
            && tag.ends_with('>')
            && ElementParser::default()
                .feed(&tag.as_bytes()[start..])
                .is_none()
        {
            return Some(at + start);
        }
        at += tag.len();
    }
    None
}
