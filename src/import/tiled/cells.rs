//! A tile layer's ids, unpacked no further than the layer holds.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::model::{Chunk, Data};
use crate::file::Error;

pub fn each_cell(
    chunk: &Chunk,
    (layer, compression): (&str, &str),
    visit: &mut dyn FnMut([i64; 2], u32),
) -> Result<(), Error> {
    let (width, cells) = (
        chunk.width as usize,
        chunk.width as usize * chunk.height as usize,
    );
    let fault = |what: String| {
        Error::new(
            format!("the layer \"{layer}\" {what}"),
            "open the map in Tiled and save it again, or fetch it again",
        )
    };
    let unpacked;
    let ids = match &chunk.data {
        Data::Ids(ids) => ids,
        Data::Base64(text) => {
            unpacked = unpack(text, compression, cells + 1)
                .map_err(|cause| fault(format!("cannot be unpacked: {cause}")))?;
            &unpacked
        }
    };
    if ids.len() != cells {
        let what = if ids.len() < cells {
            "is cut short of"
        } else {
            "has more data than"
        };
        return Err(fault(format!(
            "{what} its {} × {} tiles",
            chunk.width, chunk.height
        )));
    }
    for (y, row) in (chunk.y as i32 as i64..).zip(ids.chunks(width.max(1))) {
        (chunk.x as i32 as i64..)
            .zip(row)
            .filter(|cell| *cell.1 != 0)
            .for_each(|(x, id)| visit([x, y], *id));
    }
    Ok(())
}

fn unpack(text: &str, compression: &str, most: usize) -> io::Result<Vec<u32>> {
    let lenient =
        GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent);
    let letters: String = text.split_whitespace().collect();
    let packed = GeneralPurpose::new(&base64::alphabet::STANDARD, lenient)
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
    Ok(bytes
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(u32::from_le_bytes)
        .collect())
}
