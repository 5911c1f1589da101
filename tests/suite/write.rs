//! The contents of rendered PNG, GIF and SVG files.

use crate::common::process::run_shell;
use crate::common::random::Random;
use crate::common::synthetic_image::SyntheticImage;
use crate::common::{generate_small_puzzle, iter_cells, read_puzzle};
use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageEncoder};
use image::{DynamicImage, Rgb, RgbImage};
use mazesolve::write::{self, Glyphs, RouteWriter, Scene, Show};
use mazesolve::{Diagonal, Generator, Loc, Maze, Puzzle, ReadOptions, Solver};
use std::io::{Cursor, ErrorKind, sink};
use tiny_skia::Color;

/// Returns the color at the centre of cell `loc` in `image`, which shows `maze` with a one-cell
/// margin.
fn get_cell_color(image: &RgbImage, maze: &Maze, loc: Loc) -> Rgb<u8> {
    let scale = image.width() as usize / (maze.cols() + 2);
    let [x, y] = [loc.col, loc.row].map(|index| ((index + 1) * scale + scale / 2) as u32);
    image[(x, y)]
}

/// Writes `scene` as a PNG and returns its decoded pixels.
fn render_png(scene: &Scene) -> RgbImage {
    let mut file = Vec::new();
    write::png(scene, &mut file).unwrap();
    image::load_from_memory(&file).unwrap().into_rgb8()
}

#[test]
fn png_cells_have_equal_colors_exactly_if_their_roles_are_equal() {
    let puzzle = generate_small_puzzle(3);
    let route = puzzle.solve().unwrap();
    let image = render_png(&Scene::solved(&puzzle, Some(&route), Diagonal::None));
    let get_color = |loc: Loc| get_cell_color(&image, &puzzle.maze, loc);
    let get_roles = |loc| {
        (
            puzzle.maze.is_floor(loc),
            route.locs().any(|route_loc| route_loc == loc),
            loc == puzzle.start,
            loc == route.end(),
        )
    };
    for (first, second) in iter_cells(&puzzle.maze)
        .flat_map(|first| iter_cells(&puzzle.maze).map(move |second| (first, second)))
    {
        assert_eq!(
            get_color(first) == get_color(second),
            get_roles(first) == get_roles(second),
            "{first} and {second}"
        );
    }
}

#[test]
fn markers_are_drawn_and_do_not_touch_image_edge() {
    for (room_count, is_thin) in
        [(3, false), (3, true), (60, false), (60, true), (300, false), (300, true)]
    {
        let puzzle = Generator::default().generate(room_count, room_count + 1).unwrap();
        let route = puzzle.solve();
        let scene = Scene::solved(&puzzle, route.as_ref(), Diagonal::None);
        let image = render_png(&if is_thin { scene.thin().unwrap() } else { scene });
        let (right, bottom) = (image.width() - 1, image.height() - 1);
        for (x, y, pixel) in image.enumerate_pixels() {
            let is_edge = x == 0 || y == 0 || x == right || y == bottom;
            assert!(!is_edge || pixel.0 == [255; 3], "{room_count} rooms, at {x},{y}");
        }
        let contains_color = |color: [u8; 3]| image.pixels().any(|pixel| pixel.0 == color);
        assert!(
            contains_color([0x10, 0xa3, 0x5a]) && contains_color([0xd0, 0x18, 0x54]),
            "{room_count} rooms"
        );
    }
}

#[test]
fn solved_and_unsolved_thin_png_have_same_walls() {
    let puzzle = generate_small_puzzle(5);
    let route = puzzle.solve();
    let unsolved_image = render_png(&Scene::bare(&puzzle.maze).thin().unwrap());
    let solved_image =
        render_png(&Scene::solved(&puzzle, route.as_ref(), Diagonal::None).thin().unwrap());
    let margin = (solved_image.width() - unsolved_image.width()) / 2;
    let wall_color = unsolved_image[(0, 0)];
    for (x, y, &pixel) in unsolved_image.enumerate_pixels() {
        assert_eq!(
            solved_image[(x + margin, y + margin)] == wall_color,
            pixel == wall_color,
            "{x},{y}"
        );
    }
}

#[test]
fn last_gif_frame_shows_route_as_line() {
    let puzzle = generate_small_puzzle(4);
    let mut file = Vec::new();
    write::gif(&Show::new(&puzzle, Solver::default(), None), &mut file).unwrap();
    let frames = GifDecoder::new(Cursor::new(file)).unwrap().into_frames();
    let last_frame = DynamicImage::from(frames.last().unwrap().unwrap().into_buffer()).into_rgb8();
    let route = puzzle.solve().unwrap();
    let png_image = render_png(&Scene::solved(&puzzle, Some(&route), Diagonal::None));
    for loc in iter_cells(&puzzle.maze) {
        if !puzzle.maze.is_floor(loc) || route.locs().any(|route_loc| route_loc == loc) {
            let [gif_color, png_color] =
                [&last_frame, &png_image].map(|image| get_cell_color(image, &puzzle.maze, loc));
            assert_eq!(gif_color, png_color, "{loc}");
        }
    }
    let route_color = get_cell_color(&png_image, &puzzle.maze, route.locs().nth(2).unwrap());
    let pixels_per_cell = (last_frame.width() as usize / (puzzle.maze.cols() + 2)).pow(2);
    assert!(
        last_frame.pixels().filter(|&&pixel| pixel == route_color).count()
            < route.len() * pixels_per_cell / 2
    );
}

#[test]
fn svg_strokes_cover_exactly_the_walls() {
    for seed in 0..50 {
        let (maze, mut file) = (Random::new(seed).generate_maze(), Vec::new());
        let mut scene = Scene::bare(&maze);
        scene.numbering = None;
        write::svg(&scene, &mut file).unwrap();
        let document = roxmltree::Document::parse(str::from_utf8(&file).unwrap()).unwrap();
        let mut covered_cells = std::collections::HashSet::new();
        for path in document.descendants().filter(|node| node.has_tag_name("path")) {
            let group = path.parent().unwrap();
            for stroke in path.attribute("d").unwrap().split('M').skip(1) {
                let numbers = stroke.split([' ', 'h', 'v']).map(|number| number.parse().unwrap());
                let [col, row, len] = numbers.collect::<Vec<usize>>()[..] else {
                    panic!("{stroke}")
                };
                let (row_step, col_step, transform) = if stroke.contains('h') {
                    (0, 1, "translate(-.5 0)")
                } else {
                    (1, 0, "translate(0 -.5)")
                };
                assert_eq!(group.attribute("transform"), Some(transform));
                assert_eq!(group.attribute("stroke-linecap"), None);
                covered_cells.extend(
                    (0..len).map(|step| Loc::new(row + step * row_step, col + step * col_step)),
                );
            }
        }
        assert_eq!(
            covered_cells,
            iter_cells(&maze).filter(|&loc| !maze.is_floor(loc)).collect(),
            "seed {seed}"
        );
    }
}

#[test]
fn svg_size_depends_on_wall_runs_and_not_on_cell_count() {
    let room = Maze::from_fn(2000, 2000, |loc| loc.row % 1999 != 0 && loc.col % 1999 != 0).unwrap();
    let puzzle = Puzzle::new(room, Loc::new(1, 1), [Loc::new(1998, 1998)]);
    let mut file = Vec::new();
    write::svg(&Scene::solved(&puzzle, puzzle.solve().as_ref(), Diagonal::None), &mut file)
        .unwrap();
    roxmltree::Document::parse(str::from_utf8(&file).unwrap()).unwrap();
    assert!(file.len() < 1000, "{} bytes", file.len());
}

#[test]
fn svg_has_no_zero_length_stroke() {
    let directory = tempfile::tempdir().unwrap();
    let setup = "mazesolve generate 6x6 --loops 100 --seed 1 > rooms.txt; \
        mazesolve generate 12x12 --style scatter --walls 15 --min-length 1 --seed 1 > field.txt; \
        mazesolve convert rooms.txt -o rooms.png";
    assert_eq!(run_shell(directory.path(), setup).status, 0);
    for arguments in [
        "convert --wall 1 field.txt",
        "convert --thin rooms.txt",
        "--thin rooms.txt",
        "distances --wall 1 field.txt",
        "--visited --wall 1 field.txt",
        "--start 1,1 --goal 1,1 rooms.txt",
        "--start 60,60 --goal 60,60 rooms.png",
    ] {
        let output = run_shell(directory.path(), &format!("mazesolve {arguments} -f svg"));
        assert_eq!(output.status, 0, "{arguments}: {}", output.stderr);
        let document = roxmltree::Document::parse(&output.stdout).unwrap();
        let paths = document.descendants().filter_map(|node| node.attribute("d"));
        for stroke in paths.flat_map(|path| path.split('M').skip(1)) {
            let segments: Vec<_> = stroke.split(['h', 'v', 'l']).skip(1).collect();
            let has_length = |segment: &&str| {
                segment.split(' ').any(|offset| offset.parse::<f64>().unwrap() != 0.0)
            };
            assert!(
                !segments.is_empty() && segments.iter().all(has_length),
                "{arguments}: M{stroke}"
            );
        }
    }
}

#[test]
fn route_from_another_maze_fails_to_render_but_prints() {
    let puzzle: Puzzle = "S.G".parse().unwrap();
    let foreign_route =
        Maze::from_fn(99, 99, |_| true).unwrap().solve(Loc::new(0, 0), Loc::new(98, 98));
    let scene = Scene::solved(&puzzle, foreign_route.as_ref(), Diagonal::None);
    for result in [
        write::grid(&scene, Glyphs::Blocks, &mut sink()),
        write::svg(&scene, &mut sink()),
        write::png(&scene, &mut sink()),
    ] {
        assert_eq!(result.unwrap_err().kind(), ErrorKind::InvalidInput);
    }
    let mut text = Vec::new();
    RouteWriter::new(puzzle.base)
        .write(&puzzle.maze, foreign_route.as_ref().unwrap(), &mut text)
        .unwrap();
    assert_eq!(text, foreign_route.unwrap().to_string().as_bytes());
}

#[test]
fn route_is_drawn_over_source_image_along_corridor_centres() {
    let synthetic =
        SyntheticImage::from_seed(4, 0.0, Color::from_rgba8(250, 245, 225, 255), [20, 20, 90]);
    let puzzle = synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
    let route = puzzle.solve();
    let scene = Scene::solved(&puzzle, route.as_ref(), Diagonal::None);
    let [mut png, mut svg] = Default::default();
    write::png(&scene, &mut png).unwrap();
    write::svg(&scene, &mut svg).unwrap();
    let [rendered, original] = [png, synthetic.to_png()]
        .map(|file: Vec<u8>| image::load_from_memory(&file).unwrap().to_rgba8());
    let expected_route: Vec<_> = synthetic.puzzle.solve().unwrap().locs().collect();
    for loc in iter_cells(&synthetic.puzzle.maze)
        .filter(|&loc| (1..16).contains(&loc.row) && (loc.row + loc.col) % 2 == 1)
    {
        let Loc { row, col } = synthetic.cell_to_pixel(loc);
        let [rendered_pixel, original_pixel] =
            [&rendered, &original].map(|image| image.get_pixel(col as u32, row as u32));
        assert_eq!(rendered_pixel != original_pixel, expected_route.contains(&loc), "{loc}");
    }
    let document = roxmltree::Document::parse(str::from_utf8(&svg).unwrap()).unwrap();
    assert!(document.descendants().any(|node| {
        node.attribute(("http://www.w3.org/1999/xlink", "href"))
            .is_some_and(|link| link.starts_with("data:image/png"))
    }));
}

#[test]
fn exif_metadata_of_source_image_is_not_written() {
    const PRIVATE_TEXT: &[u8] = b"taken at home";
    let contains_private_text =
        |file: &[u8]| file.windows(PRIVATE_TEXT.len()).any(|bytes| bytes == PRIVATE_TEXT);
    // An EXIF directory with one Artist tag, whose value follows the directory.
    let exif_header = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x3b\0\x02\0\0\0\x0e\0\0\0\x1a\0\0\0\0";
    let exif = [exif_header, PRIVATE_TEXT, b"\0"].concat();
    let source_image = DynamicImage::from(SyntheticImage::black_on_white(1).to_rgba()).to_rgb8();
    let [mut jpeg, mut png]: [Vec<u8>; 2] = Default::default();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new_with_quality(&mut jpeg, 90);
    encoder.set_exif_metadata(exif.clone()).unwrap();
    source_image.write_with_encoder(encoder).unwrap();
    let mut encoder = image::codecs::png::PngEncoder::new(&mut png);
    encoder.set_exif_metadata(exif).unwrap();
    source_image.write_with_encoder(encoder).unwrap();

    for file in [jpeg, png] {
        assert!(contains_private_text(&file));
        let puzzle = read_puzzle(&file).unwrap();
        let route = puzzle.solve();
        let scene = Scene::solved(&puzzle, route.as_ref(), Diagonal::None);
        let [mut png, mut svg]: [Vec<u8>; 2] = Default::default();
        write::png(&scene, &mut png).unwrap();
        write::svg(&scene, &mut svg).unwrap();
        let (_, base64_suffix) = str::from_utf8(&svg).unwrap().split_once("base64,").unwrap();
        let embedded_file =
            BASE64_STANDARD.decode(base64_suffix.split('"').next().unwrap()).unwrap();
        assert!(
            !contains_private_text(&png)
                && !contains_private_text(&svg)
                && !contains_private_text(&embedded_file)
        );
        let embedded_image = image::load_from_memory(&embedded_file).unwrap().to_rgb8();
        assert_eq!(embedded_image.dimensions(), source_image.dimensions());
        assert!(
            embedded_image
                .iter()
                .zip(&*source_image)
                .all(|(actual, expected)| actual.abs_diff(*expected) < 64)
        );
    }
}
