//! Reading two-color images with sharp edges, in each supported file format.

use crate::common::process::run_shell;
use crate::common::random::Random;
use crate::common::synthetic_image::encode_image;
use crate::common::{generate_small_puzzle, iter_cells, read_puzzle};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use mazesolve::{Loc, Maze, Puzzle, ReadErrorKind, ReadOptions};
use std::assert_matches;

const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);
const WHITE: Rgba<u8> = Rgba([255; 4]);

/// Returns `maze` with black walls at `scale` pixels per cell, inside `margin` pixels of
/// `floor_color`.
fn rasterize_maze(maze: &Maze, scale: usize, margin: usize, floor_color: Rgba<u8>) -> DynamicImage {
    let to_pixel_count = |cell_count: usize| (cell_count * scale + 2 * margin) as u32;
    let to_cell_index = |pixel: u32| (pixel as usize).wrapping_sub(margin) / scale;
    let get_pixel_color = |x, y| {
        let loc = Loc::new(to_cell_index(y), to_cell_index(x));
        if maze.contains(loc) && !maze.is_floor(loc) { BLACK } else { floor_color }
    };
    RgbaImage::from_fn(to_pixel_count(maze.cols()), to_pixel_count(maze.rows()), get_pixel_color)
        .into()
}

#[test]
fn each_format_is_read_and_truncated_file_is_rejected() {
    let puzzle = generate_small_puzzle(1);
    let (opaque_image, transparent_image) = (
        rasterize_maze(&puzzle.maze, 1, 0, WHITE),
        rasterize_maze(&puzzle.maze, 1, 0, Rgba([0; 4])),
    );
    let files = [
        encode_image(opaque_image.clone(), ImageFormat::Png),
        encode_image(opaque_image.to_luma8().into(), ImageFormat::Png),
        encode_image(opaque_image.to_luma16().into(), ImageFormat::Png),
        encode_image(transparent_image.clone(), ImageFormat::Png),
        encode_image(transparent_image.clone(), ImageFormat::Gif),
        encode_image(opaque_image.clone(), ImageFormat::Bmp),
        encode_image(opaque_image.clone(), ImageFormat::WebP),
        encode_image(opaque_image.clone(), ImageFormat::Tiff),
        encode_image(opaque_image.to_luma8().into(), ImageFormat::Pnm),
        encode_image(opaque_image.to_rgb8().into(), ImageFormat::Jpeg),
    ];
    for (index, file) in files.iter().enumerate() {
        let actual = read_puzzle(file).unwrap();
        assert_eq!(
            (&actual.maze, actual.solve(), &*actual.wall.as_ref().unwrap().symbol),
            (&puzzle.maze, puzzle.solve(), "dark"),
            "file {index}"
        );
        let error = read_puzzle(&file[..file.len() * 2 / 3]).unwrap_err();
        assert_matches!(error.kind, ReadErrorKind::InvalidImage { .. }, "file {index}");
    }
}

#[test]
fn grayscale_png_is_read_at_each_bit_depth() {
    let mut random = Random::new(1);
    let maze = Maze::from_fn(9, 21, |loc| loc.col % 20 == 0 || random.next_bool(60)).unwrap();
    for bit_depth in [1, 2, 4, 8] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 21, 9);
        encoder.set_depth(png::BitDepth::from_u8(bit_depth as u8).unwrap());
        let mut rows = vec![vec![0_u8; usize::div_ceil(21 * bit_depth, 8)]; 9];
        for Loc { row, col } in iter_cells(&maze).filter(|&loc| maze.is_floor(loc)) {
            rows[row][col * bit_depth / 8] |= (0xff << (8 - bit_depth)) >> (col * bit_depth % 8);
        }
        encoder.write_header().unwrap().write_image_data(&rows.concat()).unwrap();
        assert!(read_puzzle(&file).unwrap().maze == maze, "depth {bit_depth}");
    }
}

#[test]
fn margin_is_read_as_wall() {
    let puzzle = generate_small_puzzle(2);
    let actual =
        read_puzzle(&encode_image(rasterize_maze(&puzzle.maze, 4, 6, WHITE), ImageFormat::Png))
            .unwrap();
    assert_eq!((actual.start, &actual.goals[..]), (Loc::new(6, 10), &[Loc::new(49, 77)][..]));
    let is_expected_floor = |loc: Loc| {
        puzzle.maze.is_floor(Loc::new(loc.row.wrapping_sub(6) / 4, loc.col.wrapping_sub(6) / 4))
    };
    assert!(
        iter_cells(&actual.maze).all(|loc| actual.maze.is_floor(loc) == is_expected_floor(loc))
    );
}

#[test]
fn partly_cropped_margin_is_read_as_wall() {
    let uncropped_image = rasterize_maze(&generate_small_puzzle(2).maze, 4, 6, WHITE);
    let cropped = read_puzzle(&encode_image(
        uncropped_image.crop_imm(0, 6, uncropped_image.width(), uncropped_image.height() - 6),
        ImageFormat::Png,
    ))
    .unwrap();
    assert_eq!((cropped.start, &cropped.goals[..]), (Loc::new(0, 10), &[Loc::new(43, 77)][..]));
    assert!(!cropped.maze.is_floor(Loc::new(0, 0)));
}

#[test]
fn wall_option_selects_light_walls() {
    let maze = generate_small_puzzle(2).maze;
    let mut image = rasterize_maze(&maze, 1, 0, WHITE);
    image.invert();
    let options = ReadOptions { walls: vec!["light".into()], ..ReadOptions::default() };
    assert_eq!(
        Puzzle::read(&encode_image(image, ImageFormat::Png)[..], &options).unwrap().maze,
        maze
    );
}

#[test]
fn inverted_image_is_ambiguous_and_first_hint_is_correct() {
    let maze = generate_small_puzzle(2).maze;
    for scale in [1, 5] {
        let mut image = rasterize_maze(&maze, scale, 0, WHITE);
        let expected = read_puzzle(&encode_image(image.clone(), ImageFormat::Png)).unwrap();
        image.invert();
        let file = encode_image(image, ImageFormat::Png);
        let mut options = ReadOptions::default();
        read_puzzle(&file).unwrap_err().hints[0].add_to(&mut options);
        assert_eq!(Puzzle::read(&file[..], &options).unwrap().solve(), expected.solve());
    }
}

#[test]
fn ascii_and_binary_pnm_variants_are_read() {
    let files: [&[u8]; 5] = [
        b"P1\n# comment\n3 2\n0 1 0 0\n01\n",
        b"P4\n3 2\n@ ",
        b"P5 3 2 126\n~!~~~!",
        b"P2\n# made by hand\n3 2\n1\n1 0 1\n1 1 0\n",
        b"P3\n3 2\n9\n9 9 9 0 0 0 9 9 9\n9 9 9 9 9 9 0 0 0\n",
    ];
    let walls = [Loc::new(0, 1), Loc::new(1, 2)];
    let expected = Maze::from_fn(2, 3, |loc| !walls.contains(&loc)).unwrap();
    for file in files {
        let options = ReadOptions { walls: vec!["dark".into()], ..ReadOptions::default() };
        assert_eq!(Maze::read(file, &options).unwrap(), expected, "{}", file.escape_ascii());
    }
}

#[test]
fn unsupported_tiff_variant_is_named_in_error() {
    const COMPRESSION_TAG: u16 = 259;
    const PHOTOMETRIC_TAG: u16 = 262;
    let valid_file = encode_image(
        rasterize_maze(&generate_small_puzzle(1).maze, 1, 0, WHITE).to_luma8().into(),
        ImageFormat::Tiff,
    );
    for (tag, value, variant_name) in
        [(PHOTOMETRIC_TAG, 3, "palette"), (COMPRESSION_TAG, 3, "Group 3 fax")]
    {
        // A directory entry consists of the tag, the type, the count and the value.
        let entry_prefix = [&tag.to_le_bytes()[..], &[3, 0, 1, 0, 0, 0]].concat();
        let mut file = valid_file.clone();
        let entry_offset =
            file.windows(entry_prefix.len()).position(|bytes| bytes == entry_prefix).unwrap();
        file[entry_offset + entry_prefix.len()] = value;
        let message = read_puzzle(&file).unwrap_err().to_string();
        assert!(message.contains(variant_name), "{message}");
    }
}

#[test]
fn huge_declared_size_is_rejected_before_allocation() {
    for (side, color_type, expected_message) in [
        (30_000, png::ColorType::Rgba, "over 1 GiB"),
        (15_000, png::ColorType::Rgba, "far too short for its size"),
        (50_000, png::ColorType::Grayscale, "at most 2,000,000,000 cells"),
    ] {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, side, side);
        encoder.set_color(color_type);
        encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[0x78, 0x9c]).unwrap();
        let directory = tempfile::tempdir().unwrap();
        std::fs::write(directory.path().join("huge.png"), file).unwrap();
        // An allocation failure also exits with status 2, so the message must be checked.
        let output = run_shell(directory.path(), "ulimit -v 300000; mazesolve huge.png");
        assert!(
            output.status == 2 && output.stderr.contains(expected_message),
            "{side}: {output:?}"
        );
    }
}

#[test]
fn highly_compressed_image_is_not_reported_as_truncated() {
    // The frame covers one pixel of the logical screen, and the rest is transparent.
    let mut file = Vec::new();
    let mut encoder = gif::Encoder::new(&mut file, 1000, 1000, &[0, 0, 0, 0, 0, 0]).unwrap();
    let frame = gif::Frame { left: 5, top: 5, ..gif::Frame::from_indexed_pixels(1, 1, [0], None) };
    encoder.write_frame(&frame).unwrap();
    drop(encoder);
    assert!(file.len() < 100);
    let maze = Maze::read(&file[..], &ReadOptions::default()).unwrap();
    assert_eq!((maze.rows(), maze.cols(), maze.is_floor(Loc::new(5, 5))), (1000, 1000, false));
}
