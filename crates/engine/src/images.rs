//! Checks images before they are sent. One that a model cannot read would stay in the history and fail every later turn.

use std::fs::File;
use std::io::{BufReader, Seek};

use imagesize::ImageType;
use sotto_i18n::Text;
use sotto_protocol::host::{CheckedImage, ImageLimits, ReadImageLimits};
use sotto_protocol::session::{Image, SessionId};
use sotto_protocol::{Category, Failure, Result};

use crate::side_call::route;
use crate::{Engine, compute, strings};

pub async fn check(engine: &Engine, session: Option<&SessionId>, images: Vec<Image>) -> Result<Vec<CheckedImage>> {
    if images.is_empty() {
        return Ok(Vec::new());
    }
    let route = match session {
        Some(session) => route::of_session(engine, session).await?,
        None => route::host_default(engine).await?,
    };
    let limits = engine.host.call(ReadImageLimits { route: route.clone() }).await?;
    let checked = match limits.model_takes_images {
        true => compute(move || check_all(images, &limits)).await?,
        false => Err(strings::model_takes_no_images(route.model)),
    };
    checked.map_err(|why| Failure::new(Category::Error, "IMAGE_REFUSED", why))
}

fn check_all(images: Vec<Image>, limits: &ImageLimits) -> Result<Vec<CheckedImage>, Text> {
    if images.len() as u64 > limits.max_images_per_message {
        return Err(strings::too_many_images(limits.max_images_per_message));
    }
    let checked: Vec<_> = images.into_iter().map(|image| check_one(image, limits)).collect::<Result<_, _>>()?;
    if checked.iter().map(|(_, bytes)| bytes).sum::<u64>() > limits.max_message_image_bytes {
        return Err(strings::images_too_large(limits.max_message_image_bytes >> 20));
    }
    Ok(checked.into_iter().map(|(image, _)| image).collect())
}

fn check_one(Image { name, path }: Image, limits: &ImageLimits) -> Result<(CheckedImage, u64), Text> {
    let unreadable = |error| strings::image_unreadable(&name, error);
    let not_an_image = || strings::not_an_image(&name, limits.media_types.join(", ").replace("image/", ""));
    let file = File::open(&path).map_err(unreadable)?;
    let bytes = file.metadata().map_err(unreadable)?.len();
    if bytes > limits.max_image_bytes {
        return Err(strings::image_too_large(&name, limits.max_image_bytes >> 20));
    }

    // The content decides, since a saved image often has the wrong ending.
    let mut reader = BufReader::new(file);
    let kind = imagesize::reader_type(&mut reader).map_err(|_| not_an_image())?;
    let media_type = match kind {
        ImageType::Png => "image/png",
        ImageType::Jpeg => "image/jpeg",
        ImageType::Gif => "image/gif",
        ImageType::Webp => "image/webp",
        _ => "",
    };
    let media_type = limits.media_types.iter().find(|known| *known == media_type).ok_or_else(not_an_image)?.clone();
    reader.rewind().map_err(unreadable)?;
    let size = kind.reader_size(&mut reader).map_err(|_| not_an_image())?;
    let (width, height) = (size.width as u64, size.height as u64);
    if width.max(height) > limits.max_image_dimension || width * height > limits.max_image_pixels {
        return Err(strings::image_too_wide(
            &name,
            width,
            height,
            limits.max_image_dimension,
            limits.max_image_pixels / 1_000_000,
        ));
    }
    Ok((CheckedImage { name, path, media_type }, bytes))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outcome(files: &[Vec<u8>]) -> String {
        let limits = ImageLimits {
            model_takes_images: true,
            max_image_bytes: 1 << 20,
            max_images_per_message: 3,
            max_message_image_bytes: 2 << 20,
            max_image_pixels: 2_000_000,
            max_image_dimension: 4_000,
            media_types: vec!["image/png".into(), "image/gif".into()],
        };
        let folder = tempfile::tempdir().unwrap();
        let write = |(index, content): (usize, &Vec<u8>)| {
            let path = folder.path().join(format!("{index}.png"));
            std::fs::write(&path, content).unwrap();
            Image { name: "shot.png".into(), path: path.to_str().unwrap().into() }
        };
        check_all(files.iter().enumerate().map(write).collect(), &limits)
            .map_or_else(|why| why.en, |all| all[0].media_type.clone())
    }

    fn gif(width: u16, height: u16, bytes: usize) -> Vec<u8> {
        let mut file = [b"GIF89a".as_slice(), &width.to_le_bytes(), &height.to_le_bytes()].concat();
        file.resize(bytes, 0);
        file
    }

    #[test]
    fn each_limit_is_named() {
        assert_eq!(outcome(&[gif(4_000, 500, 1 << 20)]), "image/gif");
        for (files, expected) in [
            (vec![gif(4_001, 1, 64)], "4001×1"),
            (vec![gif(2_000, 1_001, 64)], "2 megapixels"),
            (vec![gif(1, 1, (1 << 20) + 1)], "larger than 1 MiB"),
            (vec![gif(1, 1, 1 << 20); 3], "2 MiB together"),
            (vec![gif(1, 1, 64); 4], "at most 3 images"),
            (vec![b"just some text, saved as a picture".to_vec()], "png, gif"),
            (vec![Vec::new()], "png, gif"),
        ] {
            assert!(outcome(&files).contains(expected), "{}", outcome(&files));
        }
    }
}
