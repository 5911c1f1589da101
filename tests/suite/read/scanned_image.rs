//! Reading mazes from anti-aliased, rotated and noisy images whose true route is known.

use crate::common::process::run_shell;
use crate::common::random::Random;
use crate::common::synthetic_image::BLACK;
use crate::common::synthetic_image::{CELL_PIXELS, SyntheticImage, encode_image};
use crate::common::{iter_cells, read_cells, read_puzzle};
use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat};
use mazesolve::{End, Generator, Loc, Maze, Puzzle, ReadErrorKind, ReadOptions};
use std::assert_matches;
use tiny_skia::Color;

#[test]
fn walls_are_detected_on_any_background() {
    let color_schemes = [
        (Color::WHITE, [232, 200, 0]),
        (Color::WHITE, [180; 3]),
        (Color::TRANSPARENT, [255; 3]),
        (Color::TRANSPARENT, BLACK),
        (Color::BLACK, [255; 3]),
    ];
    for (seed, (background, wall_color)) in (0..).zip(color_schemes) {
        let synthetic = SyntheticImage::from_seed(seed, 0.0, background, wall_color);
        synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
        synthetic.assert_solved(&synthetic.to_png(), &synthetic.to_endpoint_options());
    }
}

#[test]
fn photo_is_solved_despite_rotation_gradient_caption_and_noise() {
    for seed in 0..4 {
        let mut synthetic =
            SyntheticImage::from_seed(seed, 9.0 - 5.0 * seed as f32, Color::WHITE, BLACK);
        (0..12).for_each(|letter_index| {
            synthetic.draw_dot([-4.0, 3.0 + 1.5 * letter_index as f32], 0.5, BLACK)
        });
        synthetic.draw_dot([5.0, 5.0], 0.15, BLACK);
        let mut file = synthetic.to_noisy_jpeg(&mut Random::new(seed));
        file.extend(b"\xff\xda more data after its end");
        synthetic.assert_solved(&file, &ReadOptions::default());
    }
}

#[test]
fn exif_orientation_is_applied() {
    let synthetic = SyntheticImage::black_on_white(1);
    let rotated_image = DynamicImage::from(synthetic.to_rgba()).rotate270();
    let rotate_90_exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    for is_exif_after_pixels in [false, true] {
        let mut file = Vec::new();
        let encoder = png::Encoder::new(&mut file, rotated_image.width(), rotated_image.height());
        let mut writer = encoder.write_header().unwrap();
        if is_exif_after_pixels {
            writer.write_image_data(&rotated_image.to_luma8()).unwrap();
        }
        writer.write_chunk(png::chunk::eXIf, rotate_90_exif).unwrap();
        if !is_exif_after_pixels {
            writer.write_image_data(&rotated_image.to_luma8()).unwrap();
        }
        writer.finish().unwrap();
        synthetic.assert_solved(&file, &ReadOptions::default());
    }
}

#[test]
fn green_marker_is_start_and_markers_remove_no_wall() {
    for seed in 0..6 {
        let mut synthetic = SyntheticImage::without_doors(seed, Loc::new(15, 21), Loc::new(1, 1));
        assert!(
            read_puzzle(&synthetic.to_png()).unwrap_err().to_string().contains("found neither")
        );
        // Each marker overlaps any wall that is adjacent to its room.
        synthetic.draw_dot([14.6, 21.0], 0.75, [16, 176, 32]);
        synthetic.draw_dot([1.0, 1.4], 0.75, [240, 16, 16]);
        synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
    }
}

#[test]
fn single_door_implies_goal_in_central_room() {
    let Puzzle { maze, start, goals, .. } =
        Generator { seed: 3, ..Generator::default() }.generate(11, 11).unwrap();
    let is_in_central_room = |loc: Loc| loc.row.abs_diff(11).max(loc.col.abs_diff(11)) < 3;
    let maze = Maze::from_fn(23, 23, |loc| {
        is_in_central_room(loc) || maze.is_floor(loc) && loc != goals[0]
    })
    .unwrap();
    let synthetic = SyntheticImage::from_puzzle(
        Puzzle::new(maze, start, [Loc::new(11, 11)]),
        0.0,
        Color::WHITE,
        BLACK,
    );
    let [goal, centre] = [
        read_puzzle(&synthetic.to_png()).unwrap().goals[0],
        synthetic.cell_to_pixel(Loc::new(11, 11)),
    ];
    assert!(
        goal.row.abs_diff(centre.row) + goal.col.abs_diff(centre.col) < 2 * CELL_PIXELS as usize
    );
}

#[test]
fn dark_line_blocks_route_and_faint_line_is_ambiguous() {
    for (luminance, is_wall) in [(0, true), (140, true), (222, false)] {
        let mut synthetic = SyntheticImage::from_seed(2, 4.0, Color::WHITE, BLACK);
        synthetic.draw_wall(synthetic.find_route_midpoint(), [luminance; 3]);
        match Puzzle::read(&synthetic.to_png()[..], &synthetic.to_endpoint_options()) {
            Ok(puzzle) => assert!(is_wall && puzzle.solve().is_none(), "{luminance}"),
            Err(error) => {
                assert!(
                    !is_wall && error.to_string().contains("faint line"),
                    "{luminance}: {error}"
                )
            }
        }
    }
}

#[test]
fn ambiguity_error_reports_door_count_or_missing_walls() {
    let mut puzzle = SyntheticImage::black_on_white(1).puzzle;
    for row in [3, 7, 11] {
        puzzle.maze.set_floor(Loc::new(row, 0), true);
    }
    let five_door_image = SyntheticImage::from_puzzle(puzzle, 0.0, Color::WHITE, BLACK);
    assert!(read_puzzle(&five_door_image.to_png()).unwrap_err().to_string().contains("found 5"));
    let blank_image = SyntheticImage::from_seed(1, 0.0, Color::WHITE, [250; 3]);
    assert!(read_puzzle(&blank_image.to_png()).unwrap_err().to_string().contains("no walls"));
}

#[test]
fn axis_aligned_lattice_is_converted_to_cells() {
    for seed in 0..5 {
        let synthetic = SyntheticImage::black_on_white(seed);
        assert_eq!(read_cells(&synthetic.to_png()).unwrap(), synthetic.puzzle.maze);
    }
}

#[test]
fn saturated_pixels_in_colored_walls_are_not_markers() {
    let mut synthetic = SyntheticImage::from_seed(3, 0.0, Color::WHITE, [35, 55, 135]);
    for wall_corner in [[0.0, 4.0], [0.0, 12.0]] {
        synthetic.draw_dot(wall_corner, 0.2, [30, 50, 150]);
    }
    synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
}

#[test]
fn route_avoids_margin_inside_page_border() {
    for (seed, is_bilevel) in [(1, false), (2, true), (3, false), (4, true)] {
        let synthetic = SyntheticImage::black_on_white(seed);
        let mut image = synthetic.to_rgba();
        let (width, height) = image.dimensions();
        for (x, y, pixel) in image.enumerate_pixels_mut() {
            let edge_distance = x.min(y).min(width - 1 - x).min(height - 1 - y);
            if (40..43).contains(&edge_distance) {
                pixel.0[..3].fill(0);
            } else if is_bilevel {
                let luminance = if pixel[0] < 128 { 0 } else { 255 };
                pixel.0[..3].fill(luminance);
            }
        }
        let file = encode_image(image.into(), ImageFormat::Png);

        synthetic.assert_solved(&file, &synthetic.to_endpoint_options());
        synthetic.assert_solved(&file, &ReadOptions::default());
    }
}

#[test]
fn markers_are_detected_among_colored_walls() {
    for wall_color in [[0, 0, 128], [200, 0, 0]] {
        let mut synthetic = SyntheticImage::from_seed(5, 0.0, Color::WHITE, wall_color);
        synthetic.puzzle.start = Loc::new(9, 9);
        synthetic.puzzle.goals = vec![Loc::new(3, 17)];
        synthetic.draw_dot([9.0, 9.0], 0.6, [0, 128, 0]);
        synthetic.draw_dot([3.0, 17.0], 0.6, [255, 0, 0]);
        synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
    }
}

#[test]
fn arrows_and_decorations_are_not_walls() {
    for seed in 0..6 {
        let mut synthetic = SyntheticImage::from_seed(seed, seed as f32 - 2.0, Color::WHITE, BLACK);
        // The tip of the first arrow splits the door in two.
        synthetic.draw_arrow([0.3, 1.0]);
        synthetic.draw_arrow([20.5, 21.0]);
        synthetic.draw_dot([8.0, 25.0], 2.0, BLACK);
        synthetic.assert_solved(&synthetic.to_png(), &ReadOptions::default());
        synthetic.assert_solved(&synthetic.to_png(), &synthetic.to_endpoint_options());
    }
}

#[test]
fn goal_on_decoration_at_exit_is_reachable() {
    let mut synthetic = SyntheticImage::black_on_white(2);
    synthetic.draw_dot([18.5, 21.0], 1.6, BLACK);
    let goal = End::Cell(synthetic.cell_to_pixel(Loc::new(18, 21)));
    synthetic.assert_solved(
        &synthetic.to_png(),
        &ReadOptions { goals: vec![goal], ..synthetic.to_endpoint_options() },
    );
}

#[test]
fn colored_marker_is_entirely_floor() {
    for seed in 0..4 {
        let mut synthetic = SyntheticImage::black_on_white(seed);
        // The only marker spans the full width of the corridor.
        let Loc { row, col } = synthetic.find_route_midpoint();
        synthetic.draw_dot([row as f32, col as f32], 0.9, [230, 20, 20]);
        synthetic.assert_solved(&synthetic.to_png(), &synthetic.to_endpoint_options());
    }
}

#[test]
fn inverted_image_is_read_with_light_walls() {
    let synthetic = SyntheticImage::black_on_white(3);
    let mut image = DynamicImage::from(synthetic.to_rgba()).to_luma8();
    image.iter_mut().for_each(|luminance| *luminance = if *luminance < 128 { 255 } else { 0 });
    let file = encode_image(image.into(), ImageFormat::Png);
    for options in [ReadOptions::default(), synthetic.to_endpoint_options()] {
        assert_eq!(&*synthetic.assert_solved(&file, &options).wall.unwrap().symbol, "light");
    }
}

#[test]
fn image_edge_replaces_cropped_outer_wall() {
    for seed in 0..12 {
        let mut synthetic = SyntheticImage::without_doors(seed, Loc::new(1, 1), Loc::new(15, 21));
        synthetic.draw_dot([1.0, 1.0], 0.5, [16, 176, 32]);
        synthetic.draw_dot([15.0, 21.0], 0.5, [240, 16, 16]);
        let [top_left, bottom_right] =
            [Loc::new(0, 0), Loc::new(16, 22)].map(|corner| synthetic.cell_to_pixel(corner));
        let [left, top, right, bottom] =
            [top_left.col + 3, top_left.row + 3, bottom_right.col - 3, bottom_right.row - 3];
        let [width, height] = [right - left, bottom - top].map(|side| side as u32);
        let image = DynamicImage::from(synthetic.to_rgba())
            .crop_imm(left as u32, top as u32, width, height);
        let route = read_puzzle(&encode_image(image, ImageFormat::Png)).unwrap().solve().unwrap();
        synthetic
            .assert_route_matches(route.locs().map(|loc| Loc::new(loc.row + top, loc.col + left)));
    }
}

#[test]
fn high_resolution_photo_is_solved_in_original_coordinates() {
    const SCALE: u32 = 7;
    let synthetic =
        SyntheticImage::from_seed(6, 5.0, Color::from_rgba8(225, 220, 205, 255), [40, 40, 70]);
    let small_image = DynamicImage::from(synthetic.to_rgba()).to_rgb8();
    let (width, height) = (SCALE * small_image.width(), SCALE * small_image.height());
    assert!(width > 3000);
    let large_image = image::imageops::resize(&small_image, width, height, FilterType::Nearest);
    let puzzle = read_puzzle(&encode_image(large_image.into(), ImageFormat::Jpeg)).unwrap();
    assert_eq!((puzzle.maze.rows(), puzzle.maze.cols()), (height as usize, width as usize));
    let downscale_loc = |loc: Loc| Loc::new(loc.row / SCALE as usize, loc.col / SCALE as usize);
    synthetic.assert_route_matches(puzzle.solve().unwrap().locs().map(downscale_loc));
}

#[test]
fn maze_read_and_puzzle_read_return_same_grid() {
    for degrees in [0.0, 6.0] {
        let file = SyntheticImage::from_seed(7, degrees, Color::WHITE, BLACK).to_png();
        let maze = Maze::read(&file[..], &ReadOptions::default()).unwrap();
        assert!(maze == read_puzzle(&file).unwrap().maze);
    }
}

#[test]
fn convert_rejects_ambiguous_image_unless_output_is_image() {
    let mut synthetic = SyntheticImage::from_seed(2, 4.0, Color::WHITE, BLACK);
    synthetic.draw_wall(synthetic.find_route_midpoint(), [222; 3]);
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("faint.png"), synthetic.to_png()).unwrap();
    let text_output = run_shell(directory.path(), "mazesolve convert faint.png");
    assert!(
        text_output.status == 2 && text_output.stderr.contains("faint line"),
        "{text_output:?}"
    );
    assert_eq!(run_shell(directory.path(), "mazesolve convert faint.png -o read.png").status, 0);
}

#[test]
fn each_hint_for_three_doors_gives_route() {
    let mut puzzle = SyntheticImage::black_on_white(1).puzzle;
    puzzle.maze.set_floor(Loc::new(7, 0), true);
    let file = SyntheticImage::from_puzzle(puzzle, 0.0, Color::WHITE, BLACK).to_png();
    let hints = read_puzzle(&file).unwrap_err().hints;
    assert_eq!(hints.len(), 3);
    for hint in hints {
        let mut options = ReadOptions::default();
        hint.add_to(&mut options);
        assert!(Puzzle::read(&file[..], &options).unwrap().solve().is_some());
    }
}

#[test]
fn endpoint_on_light_wall_does_not_invert_polarity() {
    let synthetic = SyntheticImage::from_seed(1, 0.0, Color::BLACK, [255; 3]);
    let start_on_wall = Some(End::Cell(synthetic.cell_to_pixel(Loc::new(3, 0))));
    let mut options = ReadOptions { start: start_on_wall, ..synthetic.to_endpoint_options() };
    let file = synthetic.to_png();
    Puzzle::read(&file[..], &options).unwrap_err().hints[0].add_to(&mut options);
    assert_eq!(&*Puzzle::read(&file[..], &options).unwrap().wall.unwrap().symbol, "light");
}

#[test]
fn maze_with_margin_and_no_outer_wall_is_never_read_as_unsolvable() {
    for seed in 0..6 {
        let mut synthetic = SyntheticImage::without_doors(seed, Loc::new(1, 1), Loc::new(15, 21));
        // As a control, the image is solved while it has its outer walls.
        synthetic.assert_solved(&synthetic.to_png(), &synthetic.to_endpoint_options());
        // Paint over the four outer walls.
        for [top, left, bottom, right] in [
            [-1.0, -1.0, 0.2, 23.0],
            [15.8, -1.0, 17.0, 23.0],
            [-1.0, -1.0, 17.0, 0.2],
            [-1.0, 21.8, 17.0, 23.0],
        ] {
            synthetic.draw_polygon(
                &[[top, left], [top, right], [bottom, right], [bottom, left]],
                [255; 3],
            );
        }
        match Puzzle::read(&synthetic.to_png()[..], &synthetic.to_endpoint_options()) {
            Ok(puzzle) => assert!(puzzle.solve().is_some(), "seed {seed}"),
            Err(error) => {
                assert_matches!(error.kind, ReadErrorKind::AmbiguousImage { .. }, "seed {seed}")
            }
        }
    }
}

#[test]
fn endpoint_in_centre_of_inner_wall_is_rejected() {
    for seed in 0..4 {
        let synthetic = SyntheticImage::black_on_white(seed);
        let maze = &synthetic.puzzle.maze;
        let is_inner_wall = |loc: &Loc| loc.row == 8 && loc.col % 2 == 1 && !maze.is_floor(*loc);
        let centre = synthetic.cell_to_pixel(iter_cells(maze).find(is_inner_wall).unwrap());
        let read_with_start = |start| {
            let options =
                ReadOptions { start: Some(End::Cell(start)), ..synthetic.to_endpoint_options() };
            Puzzle::read(&synthetic.to_png()[..], &options)
        };
        let message = read_with_start(centre).unwrap_err().to_string();
        assert!(message.contains(&format!("{centre} is equally near to both sides")), "{message}");
        let offset_puzzle = read_with_start(Loc::new(centre.row + 1, centre.col)).unwrap();
        assert!(offset_puzzle.start.row > centre.row, "seed {seed}");
    }
}
