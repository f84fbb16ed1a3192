//! Tiled's XML form, read into the same model as its JSON.

use super::model::*;
use super::xml::Element;
use crate::file::Error;
use crate::import::mark::Content;

const LAYERS: &[&str] = &["layer", "objectgroup", "imagelayer", "group"];

pub fn map(xml: &Element) -> Result<Map, Error> {
    Ok(Map {
        orientation: xml.attribute("orientation"),
        width: xml.number("width")?,
        height: xml.number("height")?,
        tilewidth: xml.number("tilewidth")?,
        tileheight: xml.number("tileheight")?,
        infinite: xml.flag("infinite") == Some(true),
        properties: properties(xml),
        tilesets: xml.each(&["tileset"], tileset)?,
        layers: xml.each(LAYERS, layer)?,
    })
}

fn layer(xml: &Element) -> Result<Layer, Error> {
    let mut layer = Layer {
        r#type: xml.name().into(),
        name: xml.string("name"),
        class: xml.string("class"),
        properties: properties(xml),
        visible: xml.flag("visible"),
        x: xml.number("x")?,
        y: xml.number("y")?,
        offsetx: xml.number("offsetx")?,
        offsety: xml.number("offsety")?,
        parallaxx: xml.optional("parallaxx")?,
        parallaxy: xml.optional("parallaxy")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        objects: xml.each(&["object"], object)?,
        layers: xml.each(LAYERS, layer)?,
        ..Layer::default()
    };
    if let Some(xml) = xml.child("data") {
        let encoding = xml.string("encoding");
        layer.compression = xml.string("compression");
        layer.chunks = xml.each(&["chunk"], |xml| chunk(xml, &encoding))?;
        let is_blank = xml.text.trim().is_empty() && xml.children.is_empty();
        if layer.chunks.is_empty() && !is_blank {
            layer.data = Some(data(xml, &encoding)?);
        }
    }
    Ok(layer)
}

fn chunk(xml: &Element, encoding: &str) -> Result<Chunk, Error> {
    Ok(Chunk {
        x: xml.number("x")?,
        y: xml.number("y")?,
        width: xml.number("width")?,
        height: xml.number("height")?,
        data: data(xml, encoding)?,
    })
}

fn data(xml: &Element, encoding: &str) -> Result<Data, Error> {
    let id = |text: &str| {
        text.parse()
            .map_err(|_| xml.fault(format!("\"{text}\" is not a tile's id")))
    };
    let ids = match encoding {
        "base64" => return Ok(Data::Base64(xml.text.clone())),
        "csv" => xml
            .text
            .split(',')
            .flat_map(str::split_whitespace)
            .map(id)
            .collect(),
        "" => xml.each(&["tile"], |tile| tile.number("gid")),
        _ => Err(xml.fault(format!("there is no layer encoding \"{encoding}\""))),
    };
    ids.map(Data::Ids)
}

fn object(xml: &Element) -> Result<Object, Error> {
    Ok(Object {
        id: xml.number("id")?,
        name: xml.attribute("name"),
        r#type: xml.string("type"),
        class: xml.string("class"),
        properties: properties(xml),
        template: xml.attribute("template"),
        x: xml.number("x")?,
        y: xml.number("y")?,
        width: xml.optional("width")?,
        height: xml.optional("height")?,
        rotation: xml.optional("rotation")?,
        gid: xml.optional("gid")?,
        visible: xml.flag("visible"),
        point: xml.child("point").is_some(),
        ellipse: xml.child("ellipse").is_some(),
        capsule: xml.child("capsule").is_some(),
        polygon: xml.first("polygon", points)?,
        polyline: xml.first("polyline", points)?,
        text: xml.child("text").map(|xml| Text {
            text: xml.text.clone(),
        }),
    })
}

fn points(xml: &Element) -> Result<Vec<Pair>, Error> {
    let pair = |text: &str| {
        let (x, y) = text.split_once(',')?;
        Some(Pair {
            x: x.parse().ok()?,
            y: y.parse().ok()?,
        })
    };
    let points: Option<_> = xml.string("points").split_whitespace().map(pair).collect();
    points.ok_or_else(|| xml.fault("`points` is not a list of x,y".into()))
}

pub fn tileset(xml: &Element) -> Result<Tileset, Error> {
    let offset = |xml: &Element| {
        Ok(Pair {
            x: xml.number("x")?,
            y: xml.number("y")?,
        })
    };
    let tiles = xml.each(&["tile"], tile)?;
    Ok(Tileset {
        firstgid: xml.number("firstgid")?,
        source: xml.attribute("source"),
        name: xml.string("name"),
        class: xml.string("class"),
        properties: properties(xml),
        tilewidth: xml.number("tilewidth")?,
        tileheight: xml.number("tileheight")?,
        tileoffset: xml.first("tileoffset", offset)?.unwrap_or_default(),
        objectalignment: xml.string("objectalignment"),
        tilerendersize: xml.string("tilerendersize"),
        fillmode: xml.string("fillmode"),
        tiles: Tiles(tiles.into_iter().map(|tile| (tile.id, tile)).collect()),
        ..Tileset::default()
    })
}

fn tile(xml: &Element) -> Result<Tile, Error> {
    let mut tile = Tile {
        id: xml.number("id")?,
        r#type: xml.string("type"),
        class: xml.string("class"),
        properties: properties(xml),
        width: xml.optional("width")?,
        height: xml.optional("height")?,
        objectgroup: xml.first("objectgroup", layer)?,
        ..Tile::default()
    };
    if let Some(image) = xml.child("image") {
        tile.image = image.string("source");
        tile.imagewidth = image.optional("width")?;
        tile.imageheight = image.optional("height")?;
    }
    Ok(tile)
}

pub fn template(xml: &Element) -> Result<Template, Error> {
    let Some(object) = xml.first("object", object)? else {
        return Err(xml.fault("the template has no object".into()));
    };
    let tileset = xml.first("tileset", tileset)?.map(Into::into);
    Ok(Template { tileset, object })
}

fn properties(xml: &Element) -> Properties {
    let mut properties = Properties::default();
    if let Some(list) = xml.child("properties") {
        add_properties(list, "", &mut properties);
    }
    properties
}

/// What has no name of its own, as an item of a list, goes by its `owner`'s.
fn add_properties(list: &Element, owner: &str, to: &mut Properties) {
    for xml in &list.children {
        let name = xml
            .attribute("name")
            .map_or(owner.into(), |name| member_name(owner, &name));
        match (xml.attribute("value"), xml.string("type").as_str()) {
            _ if !xml.children.is_empty() => add_properties(xml, &name, to),
            (Some(id), "object") => to.push(&name, Content::Link(id)),
            (Some(value), _) => to.push(&name, Content::Value(value)),
            (None, "class" | "list") => to.push(&name, Content::Value(String::new())),
            (None, _) => to.push(&name, Content::Value(xml.text.clone())),
        }
    }
}
