use std::fs::File;
use std::io::BufReader;

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, Rgb, RgbImage};
use zandbak::internal::formats::recording::Recording;

use crate::Folder;

const REDS: [u8; 3] = [0, 120, 250];

fn record(folder: &Folder, name: &str) -> BufReader<File> {
    let mut recording = Recording::create(&folder.path(name), [33, 21].into(), 30).unwrap();
    for red in REDS {
        recording.push(&RgbImage::from_pixel(33, 21, Rgb([red, 9, 9]))).unwrap();
    }
    assert!(!folder.path(name).exists());
    recording.finish().unwrap();
    BufReader::new(File::open(folder.path(name)).unwrap())
}

#[test]
fn a_gif_and_a_png_hold_each_frame_and_last_as_long_as_the_run() {
    let folder = Folder::new();
    let gif = GifDecoder::new(record(&folder, "a.GIF")).unwrap().into_frames();
    let png = PngDecoder::new(record(&folder, "a.png")).unwrap().apng().unwrap().into_frames();
    for frames in [gif, png] {
        let frames = frames.collect_frames().unwrap();
        assert_eq!(
            frames.iter().map(|frame| frame.buffer()[(32, 20)].0[0]).collect::<Vec<_>>(),
            REDS
        );
        let length: std::time::Duration =
            frames.iter().map(|frame| std::time::Duration::from(frame.delay())).sum();
        assert_eq!((length.as_secs_f64() * 1000.0).round(), 100.0);
    }
}

#[test]
fn a_frame_of_another_size_or_a_rate_of_zero_is_an_error() {
    let (folder, size) = (Folder::new(), [33, 21].into());
    let mut recording = Recording::create(&folder.path("a.gif"), size, 30).unwrap();
    let message = format!("{:#}", recording.push(&RgbImage::new(8, 8)).unwrap_err());
    assert!(message.contains("[33, 21] pixels, and this one is [8, 8]"), "{message}");
    assert!(Recording::create(&folder.path("b.gif"), size, 0).is_err());
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_of_odd_size_and_odd_name_holds_each_frame() {
    let folder = Folder::new();
    for name in ["-a $(b);.mp4", "a.webm", "a.mkv", "a.mov"] {
        record(&folder, name);
        let mut decode = std::process::Command::new("ffmpeg");
        decode.arg("-i").arg(folder.path(name)).args(["-f", "rawvideo", "-pix_fmt", "gray", "-"]);
        assert_eq!(decode.output().unwrap().stdout.len(), 34 * 22 * 3, "{name}");
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn a_video_is_tagged_and_converted_as_bt709() {
    let folder = Folder::new();
    for name in ["a.mp4", "a.webm", "a.mkv", "a.mov"] {
        record(&folder, name);
        let run = |program, options: &str| {
            let mut command = std::process::Command::new(program);
            command
                .arg("-i")
                .arg(folder.path(name))
                .args(options.split(' '))
                .output()
                .unwrap()
                .stdout
        };
        let tags = String::from_utf8(run("ffprobe", "-show_streams")).unwrap();
        for tag in ["space=bt709", "transfer=bt709", "primaries=bt709", "range=tv"] {
            assert!(tags.contains(&format!("color_{tag}")), "{name} lacks {tag}");
        }
        // The last frame's luma, which by BT.601 would be 86.
        let luma = run("ffmpeg", "-f rawvideo -pix_fmt yuv420p -")[34 * 22 * 3];
        assert!(luma.abs_diff(68) <= 2, "{name}: {luma}");
    }
}
