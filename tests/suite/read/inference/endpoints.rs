//! Inference of the start and the goal.

use super::read_samples;
use super::samples::*;
use crate::common::random::Random;
use mazesolve::{Base, End, ReadErrorKind};

#[test]
fn digit_markers_are_never_misread_and_flags_identify_them() {
    let generate_sample = |random: &mut Random| {
        let mut sample = generate_marked_sample(random, ["1", "0"], " ", ["2", "3"]);
        sample.options.walls = vec!["1".into()];
        sample
    };
    read_samples(generate_sample)
        .assert_max_misread_permille(0)
        .assert_rejection_kinds(|kind| matches!(kind, ReadErrorKind::UnknownSymbols { .. }));
    read_samples(|random| {
        let mut sample = generate_sample(random);
        sample.options.start = Some("2".parse().unwrap());
        sample.options.goals = vec!["3".parse().unwrap()];
        sample
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(0);
}

#[test]
fn endpoint_directives_are_used() {
    // A few small grids are rejected because each of their symbols happens to be doubled.
    read_samples(|random| {
        let maze = generate_scatter_maze(random, 25, true);
        let endpoints @ [start, goal] = choose_two_floor_cells(random, &maze);
        let grid = format_maze(&maze, ["#", "."], "", &[]);
        let goal_key = random.choose(&["goal", "end", "exit"]);
        let directives = format!("start: {},{}\n{goal_key} = {goal}\n", start.row, start.col);
        let text = if random.next_bool(50) { directives + &grid } else { grid + &directives };
        let mut sample = Sample::new(text, maze, Some(endpoints));
        sample.options.base = Some(Base::Zero);
        sample
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(1);
}

#[test]
fn unsupported_endpoint_notation_is_never_ignored_and_flags_override_it() {
    let generate_sample = |random: &mut Random| {
        let maze = generate_scatter_maze(random, 25, true);
        let endpoints @ [start, goal] = choose_two_floor_cells(random, &maze);
        let key_pairs = [
            ["start", "goal"],
            ["startPoint", "endPoint"],
            ["from", "to"],
            ["entrance", "exit"],
            ["inicio", "fin"],
            ["起点", "终点"],
        ];
        let [start_key, goal_key] = random.choose(&key_pairs);
        let template =
            random.choose(&["[R, C]", "{\"fila\": R, \"k\": C}", "{\"x\": C, \"y\": R}"]);
        let [start_json, goal_json] = endpoints.map(|loc| {
            template.replace('R', &loc.row.to_string()).replace('C', &loc.col.to_string())
        });
        let texts = [
            format!(
                "{{\"grid\": {}, \"{start_key}\": {start_json}, \"{goal_key}\": {goal_json}}}",
                format_array(&maze)
            )
            .replace(' ', random.choose(&["", "\n"])),
            format!("{start_key} = {start}\n{goal_key} = {goal}\nmaze = {}\n", format_array(&maze)),
            format!(
                "{start_key}_row = {}\n{start_key}_col = {}\nmaze = {}\n",
                start.row,
                start.col,
                format_array(&maze)
            ),
            format!(
                "{}{start_key}: {start}\n{goal_key}: {goal}\n",
                format_maze(&maze, ["1", "0"], " ", &[])
            ),
        ];
        Sample::new(texts[random.next_below(texts.len())].clone(), maze, Some(endpoints))
    };
    read_samples(generate_sample)
        .assert_max_misread_permille(0)
        .assert_max_rejected_permille(970)
        .assert_rejection_kinds(|kind| {
            matches!(
                kind,
                ReadErrorKind::AmbiguousEndpoints { .. }
                    | ReadErrorKind::AmbiguousIndexBase
                    | ReadErrorKind::AmbiguousAxes
                    | ReadErrorKind::AmbiguousWallDigit { .. }
            )
        });
    read_samples(|random| {
        let mut sample = generate_sample(random);
        let [start, goal] = sample.endpoints.unwrap().map(End::Cell);
        sample.options.walls = vec!["1".into()];
        sample.options.base = Some(Base::Zero);
        (sample.options.start, sample.options.goals) = (Some(start), vec![goal]);
        sample
    })
    .assert_max_misread_permille(0)
    .assert_max_rejected_permille(0);
}
