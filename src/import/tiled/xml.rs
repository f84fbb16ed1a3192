//! Tiled's XML form, read into the same model as its JSON.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::MOST_GROUPS;
use super::model::{
    Chunk, Data, Layer, Map, Object, Pair, Properties, Template, Text, Tile, Tiles, Tileset,
    member_name,
};
use crate::file::{Error, Report, Source};
use crate::import::mark::Content;

const MOST_ELEMENTS: usize = 2_500_000;
const RESAVE: &str = "open it in Tiled and save it again, or mend it at this place";

pub struct Element<'a> {
    source: &'a Source,
    at: usize,
    tag: BytesStart<'a>,
    text: String,
    children: Vec<Element<'a>>,
}

impl<'a> Element<'a> {
    /// The file's one element, which has to be called `root`.
    pub fn parse(source: &'a Source, root: &str) -> Result<Self, Error> {
        let (mut reader, mut open) = (Reader::from_str(&source.text), Vec::<Self>::new());
        let fatal = |at: u64, message: String, help| {
            Report::new(source).fatal(at as usize..at as usize + 1, message, help)
        };
        reader.config_mut().expand_empty_elements = true;
        for _ in 0..3 * MOST_ELEMENTS {
            let at = reader.buffer_position();
            let event = reader.read_event();
            let event = event.map_err(|cause| {
                fatal(
                    reader.error_position(),
                    format!("this is not valid XML: {cause}"),
                    RESAVE,
                )
            })?;
            let is_too_deep = open.len() > MOST_GROUPS + 16;
            match (event, open.last_mut()) {
                (Event::Start(_), _) if is_too_deep => {
                    return Err(fatal(
                        at,
                        format!("groups may be {MOST_GROUPS} deep at most"),
                        "flatten them",
                    ));
                }
                (Event::Start(tag), _) => open.push(Self {
                    source,
                    at: at as usize,
                    tag,
                    text: String::new(),
                    children: Vec::new(),
                }),
                (Event::End(_), _) => match (open.pop(), open.last_mut()) {
                    (Some(done), Some(parent)) => parent.children.push(done),
                    (Some(done), None) if done.name() == root => return Ok(done),
                    _ => {
                        return Err(fatal(
                            0,
                            format!("this is not a Tiled {root}"),
                            "check that this is the right file",
                        ));
                    }
                },
                (Event::Text(text), Some(parent)) => parent.text += &text.xml10_content(),
                (Event::CData(text), Some(parent)) => parent.text += &text.xml10_content(),
                (Event::GeneralRef(name), Some(parent)) => {
                    parent.text +=
                        &quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default()
                }
                (Event::Eof, _) => {
                    return Err(fatal(
                        at,
                        format!("the file ends before its {root} does"),
                        "fetch or save it again",
                    ));
                }
                _ => {}
            }
        }
        Err(fatal(
            0,
            "the file has too many elements".into(),
            "save its layers as CSV, or split the map",
        ))
    }

    fn name(&self) -> &str {
        self.tag.name().0
    }

    fn fault(&self, message: String) -> Error {
        Report::new(self.source).fatal(self.at..self.at + 1 + self.name().len(), message, RESAVE)
    }

    fn text_of(&self, key: &str) -> Option<String> {
        let attribute = self
            .tag
            .attributes()
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.0 == key)?;
        Some(
            attribute
                .normalized_value(XmlVersion::Implicit1_0)
                .map_or(attribute.value.to_string(), Into::into),
        )
    }

    fn string(&self, key: &str) -> String {
        self.text_of(key).unwrap_or_default()
    }

    fn optional<T: FromStr>(&self, key: &str) -> Result<Option<T>, Error> {
        let Some(text) = self.text_of(key).filter(|text| !text.trim().is_empty()) else {
            return Ok(None);
        };
        text.trim()
            .parse()
            .map(Some)
            .map_err(|_| self.fault(format!("`{key}` cannot be \"{text}\"")))
    }

    fn number<T: FromStr + Default>(&self, key: &str) -> Result<T, Error> {
        Ok(self.optional(key)?.unwrap_or_default())
    }

    fn flag(&self, key: &str) -> Option<bool> {
        self.text_of(key).map(|text| text != "0" && text != "false")
    }

    fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name() == name)
    }

    fn each<T>(
        &self,
        names: &[&str],
        read: impl Fn(&Self) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        self.children
            .iter()
            .filter(|child| names.contains(&child.name()))
            .map(read)
            .collect()
    }

    fn properties(&self) -> Properties {
        let mut properties = Properties::default();
        if let Some(list) = self.child("properties") {
            list.add_properties(&mut properties, "");
        }
        properties
    }

    /// What has no name of its own, as an item of a list, goes by its `owner`'s.
    fn add_properties(&self, to: &mut Properties, owner: &str) {
        for child in &self.children {
            let name = child
                .text_of("name")
                .map_or(owner.into(), |name| member_name(owner, &name));
            match (child.text_of("value"), child.string("type").as_str()) {
                _ if !child.children.is_empty() => child.add_properties(to, &name),
                (Some(id), "object") => to.0.push((name, Content::Link(id))),
                (value, "class" | "list") => {
                    to.0.push((name, Content::Value(value.unwrap_or_default())))
                }
                (value, _) => {
                    to.0.push((name, Content::Value(value.unwrap_or(child.text.clone()))))
                }
            }
        }
    }

    pub fn map(&self) -> Result<Map, Error> {
        Ok(Map {
            orientation: self.text_of("orientation"),
            width: self.number("width")?,
            height: self.number("height")?,
            tilewidth: self.number("tilewidth")?,
            tileheight: self.number("tileheight")?,
            infinite: self.flag("infinite") == Some(true),
            properties: self.properties(),
            tilesets: self.each(&["tileset"], Self::tileset)?,
            layers: self.layers()?,
        })
    }

    fn layers(&self) -> Result<Vec<Layer>, Error> {
        self.each(
            &["layer", "objectgroup", "imagelayer", "group"],
            Self::layer,
        )
    }

    fn layer(&self) -> Result<Layer, Error> {
        let data = self.child("data");
        let encoding = data.map(|data| data.string("encoding")).unwrap_or_default();
        let chunk = |chunk: &Self| {
            let (x, y, width, height) = (
                chunk.number("x")?,
                chunk.number("y")?,
                chunk.number("width")?,
                chunk.number("height")?,
            );
            Ok(Chunk {
                x,
                y,
                width,
                height,
                data: chunk.data(&encoding)?,
            })
        };
        let chunks = data.map_or(Ok(Vec::new()), |data| data.each(&["chunk"], chunk))?;
        let is_blank =
            |element: &&Self| element.text.trim().is_empty() && element.children.is_empty();
        Ok(Layer {
            kind: if self.name() == "layer" {
                "tilelayer"
            } else {
                self.name()
            }
            .into(),
            name: self.string("name"),
            class: self.string("class"),
            properties: self.properties(),
            visible: self.flag("visible"),
            x: self.number("x")?,
            y: self.number("y")?,
            offsetx: self.number("offsetx")?,
            offsety: self.number("offsety")?,
            parallaxx: self.optional("parallaxx")?,
            parallaxy: self.optional("parallaxy")?,
            width: self.number("width")?,
            height: self.number("height")?,
            compression: data
                .map(|data| data.string("compression"))
                .unwrap_or_default(),
            data: data
                .filter(|data| chunks.is_empty() && !is_blank(data))
                .map(|data| data.data(&encoding))
                .transpose()?,
            chunks,
            objects: self.each(&["object"], Self::object)?,
            layers: self.layers()?,
        })
    }

    fn data(&self, encoding: &str) -> Result<Data, Error> {
        let id = |text: &str| {
            text.parse()
                .map_err(|_| self.fault(format!("\"{text}\" is not a tile's id")))
        };
        match encoding {
            "base64" => Ok(Data::Base64(self.text.clone())),
            "csv" => {
                let ids = self
                    .text
                    .split(|letter: char| letter == ',' || letter.is_whitespace())
                    .filter(|field| !field.is_empty());
                ids.map(id).collect::<Result<_, _>>().map(Data::Ids)
            }
            "" => self
                .each(&["tile"], |tile| tile.number("gid"))
                .map(Data::Ids),
            _ => Err(self.fault(format!("there is no layer encoding \"{encoding}\""))),
        }
    }

    fn object(&self) -> Result<Object, Error> {
        let points = |name: &str| {
            let Some(outline) = self.child(name) else {
                return Ok(None);
            };
            let pair = |text: &str| {
                text.split_once(',').and_then(|(x, y)| {
                    Some(Pair {
                        x: x.parse().ok()?,
                        y: y.parse().ok()?,
                    })
                })
            };
            let points: Option<_> = outline
                .string("points")
                .split_whitespace()
                .map(pair)
                .collect();
            points
                .map(Some)
                .ok_or_else(|| outline.fault("`points` is not a list of x,y".into()))
        };
        Ok(Object {
            id: self.number("id")?,
            name: self.text_of("name"),
            kind: self.string("type"),
            class: self.string("class"),
            properties: self.properties(),
            template: self.text_of("template"),
            x: self.number("x")?,
            y: self.number("y")?,
            width: self.optional("width")?,
            height: self.optional("height")?,
            rotation: self.optional("rotation")?,
            gid: self.optional("gid")?,
            visible: self.flag("visible"),
            point: self.child("point").is_some(),
            ellipse: self.child("ellipse").is_some(),
            capsule: self.child("capsule").is_some(),
            polygon: points("polygon")?,
            polyline: points("polyline")?,
            text: self.child("text").map(|element| Text {
                text: element.text.clone(),
            }),
        })
    }

    pub fn tileset(&self) -> Result<Tileset, Error> {
        let offset = |element: &Self| {
            Ok::<_, Error>(Pair {
                x: element.number("x")?,
                y: element.number("y")?,
            })
        };
        Ok(Tileset {
            firstgid: self.number("firstgid")?,
            source: self.text_of("source"),
            name: self.string("name"),
            class: self.string("class"),
            properties: self.properties(),
            tilewidth: self.number("tilewidth")?,
            tileheight: self.number("tileheight")?,
            tileoffset: self
                .child("tileoffset")
                .map(offset)
                .transpose()?
                .unwrap_or_default(),
            objectalignment: self.string("objectalignment"),
            tilerendersize: self.string("tilerendersize"),
            fillmode: self.string("fillmode"),
            tiles: Tiles(
                self.each(&["tile"], Self::tile)?
                    .into_iter()
                    .map(|tile| (tile.id, tile))
                    .collect(),
            ),
            tileproperties: Default::default(),
        })
    }

    fn tile(&self) -> Result<Tile, Error> {
        let image = self.child("image");
        let side = |key| image.map_or(Ok(None), |image| image.optional(key));
        Ok(Tile {
            id: self.number("id")?,
            kind: self.string("type"),
            class: self.string("class"),
            properties: self.properties(),
            image: image
                .map(|image| image.string("source"))
                .unwrap_or_default(),
            imagewidth: side("width")?,
            imageheight: side("height")?,
            width: self.optional("width")?,
            height: self.optional("height")?,
            objectgroup: self.child("objectgroup").map(Self::layer).transpose()?,
        })
    }

    pub fn template(&self) -> Result<Template, Error> {
        let object = self
            .child("object")
            .ok_or_else(|| self.fault("the template has no object".into()))?;
        Ok(Template {
            tileset: self
                .child("tileset")
                .map(Self::tileset)
                .transpose()?
                .map(Into::into),
            object: object.object()?,
        })
    }
}
