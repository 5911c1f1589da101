//! The time and memory to read each input format.

use crate::mazes::{format_digits, format_endpoint_flags, generate_maze};
use crate::measure::{
    MAZESOLVE, Table, build_command, cache_file, measure_peak_mb, time_call_ms, time_process_ms,
};
use crate::peers::run_python_peer;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use mazesolve::{Base, Direction, End, Loc, Maze, Puzzle, ReadOptions};
use std::io::Cursor;

/// A maze encoded in one input format.
struct EncodedMaze {
    format_name: &'static str,
    bytes: Vec<u8>,
}

/// Converts `digits`, the rows of a maze of rooms with `1` for wall, to `+--+` line art.
fn format_line_art(digits: &str) -> String {
    let mut line_art = String::new();
    for (row, line) in digits.lines().enumerate() {
        for (col, digit) in line.bytes().enumerate() {
            line_art += match (row % 2, col % 2, digit) {
                (0, 0, _) => "+",
                (0, _, b'1') => "--",
                (_, 0, b'1') => "|",
                (_, 0, _) => " ",
                _ => "  ",
            };
        }
        line_art.push('\n');
    }
    line_art
}

/// Converts `maze`, a maze of rooms, to one hexadecimal digit of wall flags per room.
fn format_hexadecimal(maze: &Maze) -> String {
    let sides = [Direction::Up, Direction::Right, Direction::Down, Direction::Left];
    let mut text = String::new();
    for row in (1..maze.rows()).step_by(2) {
        for col in (1..maze.cols()).step_by(2) {
            let is_wall = |&side: &Direction| !maze.is_floor(Loc::new(row, col).step(side));
            let flags =
                sides.iter().rev().fold(0, |flags, side| flags << 1 | u32::from(is_wall(side)));
            text.extend(char::from_digit(flags, 16));
        }
        text.push('\n');
    }
    text
}

/// Returns the square `maze` in each text format, starting with packed digits.
fn encode_text_formats(maze: &Maze) -> Vec<EncodedMaze> {
    let digits = String::from_utf8(format_digits(maze)).unwrap();
    let side = maze.rows();
    let format_rows = |[floor, wall]: [&'static str; 2], delimiter: &str| -> Vec<String> {
        let to_symbol = |digit| if digit == b'1' { wall } else { floor };
        let format_row = |row: &str| row.bytes().map(to_symbol).collect::<Vec<_>>().join(delimiter);
        digits.lines().map(format_row).collect()
    };
    let format_digit_rows = |delimiter| format_rows(["0", "1"], delimiter);
    let labelled_rows = format_digit_rows(",")
        .into_iter()
        .enumerate()
        .map(|(label, row)| format!("{label},{row}\n"));
    let compact_array = format!("[[{}]]", format_digit_rows(",").join("],["));
    let moving_ai_header = format!("type octile\nheight {side}\nwidth {side}\nmap\n");
    let utf8_formats = [
        ("packed", digits.clone()),
        ("CRLF", format_digit_rows("").join("\r\n")),
        ("spaced", format_digit_rows(" ").join("\n")),
        ("commas", format_digit_rows(",").join("\n")),
        ("quoted", format_rows(["\"0\"", "\"1\""], ";").join("\n")),
        ("decimals", format_rows(["0.0", "1.0"], " ").join("\n")),
        ("row labels", labelled_rows.collect()),
        ("array", format!("maze = [\n  [{}]\n]", format_digit_rows(", ").join("],\n  ["))),
        ("array on one line", compact_array.clone()),
        ("JSON object", format!(r#"{{"name":"a","maze":{compact_array}}}"#)),
        (
            "goal layout on one line",
            format!("{side} {side} {} 2 2", format_digit_rows(" ").join(" ")),
        ),
        ("`#` and space", format_rows([" ", "#"], "").join("\n")),
        ("`█` and space", format_rows([" ", "█"], "").join("\n")),
        ("line art", format_line_art(&digits)),
        ("Moving AI", moving_ai_header + &format_rows([".", "@"], "").join("\n")),
    ];
    let utf16 = format!("\u{feff}{digits}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    utf8_formats
        .into_iter()
        .map(|(format_name, text)| EncodedMaze { format_name, bytes: text.into_bytes() })
        .chain([EncodedMaze { format_name: "UTF-16", bytes: utf16 }])
        .collect()
}

/// Returns `maze` as a 1-bit PNG with exactly one pixel per cell, whatever its size.
pub fn encode_one_bit_png(maze: &Maze) -> Vec<u8> {
    let pack_byte = |row, first_col| {
        let bits = (first_col..first_col + 8).map(|col| maze.is_floor(Loc::new(row, col)));
        bits.fold(0, |byte, bit| byte << 1 | u8::from(bit))
    };
    let pixels: Vec<u8> = (0..maze.rows())
        .flat_map(|row| (0..maze.cols()).step_by(8).map(move |col| pack_byte(row, col)))
        .collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, maze.cols() as u32, maze.rows() as u32);
    encoder.set_depth(png::BitDepth::One);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    bytes
}

/// Returns `maze` in each image format, with one pixel per cell.
fn encode_image_formats(maze: &Maze) -> Vec<EncodedMaze> {
    let get_pixel =
        |x, y| Rgb([255 * u8::from(maze.is_floor(Loc::new(y as usize, x as usize))); 3]);
    let image =
        DynamicImage::from(RgbImage::from_fn(maze.cols() as u32, maze.rows() as u32, get_pixel));
    let encode = |(format_name, format)| {
        let mut cursor = Cursor::new(Vec::new());
        image.write_to(&mut cursor, format).unwrap();
        EncodedMaze { format_name, bytes: cursor.into_inner() }
    };
    let formats = [
        ("PNG, RGB", ImageFormat::Png),
        ("GIF", ImageFormat::Gif),
        ("BMP", ImageFormat::Bmp),
        ("JPEG", ImageFormat::Jpeg),
    ];
    let one_bit_png = EncodedMaze { format_name: "PNG, one bit", bytes: encode_one_bit_png(maze) };
    [one_bit_png].into_iter().chain(formats.map(encode)).collect()
}

/// Returns a Kruskal maze of `side` by `side` cells in every format, starting with packed digits.
fn encode_all_formats(side: usize) -> impl Iterator<Item = EncodedMaze> {
    let maze = generate_maze("kruskal", side, 1);
    encode_text_formats(&maze).into_iter().chain(encode_image_formats(&maze))
}

/// Prints the tables of the `reading` section.
pub fn measure_reading() {
    measure_formats();
    measure_rooms();
    measure_large_pngs();
}

/// Prints the cost of reading each format. The start is the goal, so no search is included.
fn measure_formats() {
    let endpoint = End::Cell(Loc::new(3, 3));
    let options = ReadOptions {
        start: Some(endpoint.clone()),
        goals: vec![endpoint],
        base: Some(Base::Zero),
        ..ReadOptions::default()
    };
    let mut table =
        Table::new(&["Format", "3001², ms", "Time a byte against packed", "MB", "21², µs a call"]);
    let mut packed_ms_per_byte = None;
    for (index, (large, small)) in encode_all_formats(3001).zip(encode_all_formats(21)).enumerate()
    {
        let path = cache_file(&format!("format-{index}"), || large.bytes.clone());
        let mut command = build_command(MAZESOLVE, "--base 0 --start 3,3 --goal 3,3", &[&path]);
        let process_ms = time_process_ms(&mut command);
        let call_ms = time_call_ms(|| Puzzle::read(&small.bytes[..], &options).unwrap());
        let is_image = large.bytes.starts_with(b"BM") || image::guess_format(&large.bytes).is_ok();
        let ms_per_byte = if is_image { f64::NAN } else { process_ms / large.bytes.len() as f64 };
        let relative_time = ms_per_byte / *packed_ms_per_byte.get_or_insert(ms_per_byte);
        let values = [process_ms, relative_time, measure_peak_mb(&command), call_ms * 1e3];
        table.print_row(large.format_name, &values);
    }
}

/// Prints the time to parse 2000x2000 hexadecimal rooms, against the packed grid of the same maze.
fn measure_rooms() {
    let maze = generate_maze("kruskal", 4001, 1);
    let texts = [format_hexadecimal(&maze).into_bytes(), format_digits(&maze)];
    let [rooms_ms, packed_ms] =
        texts.map(|text| time_call_ms(|| Maze::read(&text[..], &ReadOptions::default()).unwrap()));
    let mut table = Table::new(&["2000² rooms", "ms", "Packed 4001², ms", "Ratio"]);
    table.print_row("hexadecimal", &[rooms_ms, packed_ms, rooms_ms / packed_ms]);
}

/// Prints the cost of reading and solving a large PNG, against Pillow with pyastar2d.
fn measure_large_pngs() {
    const SIDE: usize = 10_001;
    let mut table = Table::new(&[
        "One-bit PNG, 10001²",
        "mazesolve ms",
        "MB",
        "Pillow and pyastar2d ms",
        "Ratio",
    ]);
    for kind in ["backtracker", "empty"] {
        let path = cache_file(&format!("{kind}.png"), || {
            encode_one_bit_png(&generate_maze(kind, SIDE, 1))
        });
        let mut command = build_command(MAZESOLVE, &format_endpoint_flags(SIDE), &[&path]);
        let mazesolve_ms = time_process_ms(&mut command);
        let peer_ms = run_python_peer("pyastar2d", &path).map_or(f64::NAN, |peer| peer.elapsed_ms);
        let peak_mb = measure_peak_mb(&command);
        table.print_row(kind, &[mazesolve_ms, peak_mb, peer_ms, peer_ms / mazesolve_ms]);
    }
}
