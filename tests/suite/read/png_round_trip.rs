//! Reading the PNG files that `mazesolve` writes, including edited ones and those of earlier
//! releases.

use crate::common::process::{project_directory, run_shell};
use crate::common::random::Random;
use crate::common::synthetic_image::encode_image;
use crate::common::{generate_small_puzzle, read_cells};
use image::{DynamicImage, ImageFormat};
use mazesolve::write::{self, Scene};
use mazesolve::{Diagonal, Generator, Loc, Maze};
use std::io::Cursor;
use std::num::NonZeroUsize;

/// Returns a PNG of `maze` with no endpoints and no route.
fn encode_bare_png(maze: &Maze) -> Vec<u8> {
    let mut file = Vec::new();
    write::png(&Scene::bare(maze), &mut file).unwrap();
    file
}

/// Applies `edit` to the pixels of a PNG, and keeps its palette and its text chunks.
fn edit_png(file: &[u8], edit: impl Fn(DynamicImage) -> DynamicImage) -> Vec<u8> {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut pixels = edit(image::load_from_memory(file).unwrap()).into_luma8();
    pixels.iter_mut().for_each(|pixel| *pixel = u8::from(*pixel > 128));
    let mut edited = Vec::new();
    let mut encoder = png::Encoder::new(&mut edited, pixels.width(), pixels.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(reader.info().palette.clone().unwrap());
    encoder.add_text_chunk("Software".into(), "an editor".into()).unwrap();
    for chunk in &reader.info().uncompressed_latin1_text {
        encoder.add_text_chunk(chunk.keyword.clone(), chunk.text.clone()).unwrap();
    }
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    edited
}

#[test]
fn generated_png_converts_to_same_digits() {
    let scatter_cases =
        (0..20).map(|seed| (format!("8x8 --style scatter --walls 8 --seed {seed}"), ""));
    let carved_cases = ["3x3", "3x2100", "40x3", "30x30"]
        .into_iter()
        .flat_map(|size| ["", "--thin"].map(|thin_flag| (format!("{size} --seed 1"), thin_flag)));
    for (arguments, thin_flag) in scatter_cases.chain(carved_cases) {
        let [expected, actual] = [String::new(), format!("{thin_flag} -f png | mazesolve convert")]
            .map(|command_suffix| {
                run_shell(
                    project_directory(),
                    &format!("mazesolve generate {arguments} {command_suffix}"),
                )
            });
        assert_eq!((actual.status, actual.stdout), (0, expected.stdout), "{arguments} {thin_flag}");
    }
}

#[test]
fn png_of_any_block_size_round_trips() {
    for seed in 0..60 {
        let mut random = Random::new(seed);
        let (blocks, block_size) = (random.generate_maze(), random.choose(&[1, 2, 3, 4]));
        let [rows, cols] = [blocks.rows(), blocks.cols()].map(|side| side * block_size);
        let is_floor =
            |loc: Loc| blocks.is_floor(Loc::new(loc.row / block_size, loc.col / block_size));
        let maze = Maze::from_fn(rows, cols, is_floor).unwrap();
        assert!(read_cells(&encode_bare_png(&maze)).unwrap() == maze, "seed {seed}");
    }
}

#[test]
fn stale_png_metadata_gives_same_maze_or_error() {
    let resize = |percent: u32| {
        move |image: DynamicImage| {
            let [width, height] = [image.width(), image.height()].map(|side| side * percent / 100);
            image.resize_exact(width, height, image::imageops::FilterType::Nearest)
        }
    };
    let maze = generate_small_puzzle(1).maze;
    let file = encode_bare_png(&maze);
    for percent in [100, 150, 200] {
        assert_eq!(read_cells(&edit_png(&file, resize(percent))).unwrap(), maze, "{percent}%");
    }
    // This quarter consists of 11x19 blocks, as the image at 50% does.
    let cropped = edit_png(&file, |image| image.crop_imm(0, 0, 380, 220));
    let open_field = encode_bare_png(&Maze::from_fn(9, 9, |_| true).unwrap());
    for (edited, size) in [(cropped, "11x19"), (edit_png(&open_field, resize(200)), "9x9")] {
        let message = read_cells(&edited).unwrap_err().to_string();
        assert!(message.contains(&format!("metadata records {size} cells")), "{message}");
    }
}

#[test]
fn png_from_earlier_release_is_read_without_metadata() {
    for (fixture, arguments) in [
        ("0.2.0-scatter.png", "5x6 --style scatter"),
        ("0.2.0-thin.png", "3x4"),
        ("0.3.0-no-walls.png", "9x9 --style scatter --walls 0"),
        ("0.3.0-thin.png", "3x4"),
        ("0.2.0-solved.png", "3x3"),
        ("0.3.0-solved-thin.png", "3x3"),
    ] {
        let [actual, expected] =
            [format!("convert tests/fixtures/{fixture}"), format!("generate {arguments} --seed 1")]
                .map(|command| run_shell(project_directory(), &format!("mazesolve {command}")));
        assert_eq!((actual.status, actual.stdout), (0, expected.stdout), "{fixture}");
    }
}

#[test]
fn solved_png_without_metadata_gives_same_maze_or_error() {
    let round_trip = |room_count| {
        let generator = Generator { seed: 1, ..Generator::default() };
        let puzzle = generator.generate(room_count, room_count).unwrap();
        let (route, mut file) = (puzzle.solve(), Vec::new());
        write::png(&Scene::solved(&puzzle, route.as_ref(), Diagonal::None), &mut file).unwrap();
        let stripped = encode_image(image::load_from_memory(&file).unwrap(), ImageFormat::Png);
        read_cells(&stripped).map(|maze| maze == puzzle.maze)
    };
    assert!(round_trip(12).unwrap());
    let message = round_trip(70).unwrap_err().to_string();
    assert!(message.contains("cover some cells completely"), "{message}");
}

#[test]
fn png_of_any_cell_size_round_trips() {
    for (seed, cell_size) in (0..).zip([1, 2, 3, 4, 5, 8, 15, 16, 41, 170]) {
        let puzzle = generate_small_puzzle(seed);
        let route = puzzle.solve();
        let solved = Scene::solved(&puzzle, route.as_ref(), Diagonal::None);
        for scene in [Scene::bare(&puzzle.maze), solved] {
            for mut scene in [scene.clone(), scene.thin().unwrap()] {
                scene.cell_size = NonZeroUsize::new(cell_size);
                let mut file = Vec::new();
                write::png(&scene, &mut file).unwrap();
                assert_eq!(read_cells(&file).unwrap(), puzzle.maze, "cell size {cell_size}");
            }
        }
    }
}
