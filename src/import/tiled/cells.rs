//! A tile layer's ids, unpacked no further than the layer holds.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;

use super::model::{Chunk, Data};
use crate::file::Error;
use crate::import::drawing::CellVisitor;

pub struct PackedLayer {
    pub name: String,
    pub compression: String,
    pub chunks: Vec<Chunk>,
}

impl PackedLayer {
    pub fn each_cell(&self, visit: CellVisitor) -> Result<(), Error> {
        let fault = |what: String| {
            let help = "open the map in Tiled and save it again, or fetch it again";
            Error::new(format!("the layer \"{}\" {what}", self.name), help)
        };
        for &Chunk {
            x,
            y,
            width,
            height,
            ref data,
        } in &self.chunks
        {
            let cells = width as usize * height as usize;
            let ids = match data {
                Data::Ids(ids) => ids,
                Data::Base64(text) => &unpack(text, &self.compression, cells + 1)
                    .map_err(|cause| fault(format!("cannot be unpacked: {cause}")))?,
            };
            if ids.len() != cells {
                let what = if ids.len() < cells {
                    "is cut short of"
                } else {
                    "has more data than"
                };
                return Err(fault(format!("{what} its {width} × {height} tiles")));
            }
            for (y, row) in (i64::from(y as i32)..).zip(ids.chunks(1.max(width as usize))) {
                for (x, &id) in (i64::from(x as i32)..).zip(row) {
                    if id != 0 {
                        visit([x, y], id);
                    }
                }
            }
        }
        Ok(())
    }
}

fn unpack(text: &str, compression: &str, most: usize) -> io::Result<Vec<u32>> {
    let letters: String = text.split_whitespace().collect();
    let packed = STANDARD_PAD_INDIFFERENT
        .decode(letters)
        .map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        "" => Box::new(&packed[..]),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
        "zstd" => Box::new(
            ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(io::Error::other)?,
        ),
        other => {
            return Err(io::Error::other(format!(
                "there is no compression \"{other}\""
            )));
        }
    };
    let mut bytes = Vec::new();
    reader.take(4 * most as u64).read_to_end(&mut bytes)?;
    let (ids, _) = bytes.as_chunks();
    Ok(ids.iter().copied().map(u32::from_le_bytes).collect())
}
