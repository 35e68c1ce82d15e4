use super::*;

/// In the lists of times below, this stands for a DNF.
const DNF: Millis = 0;

fn samples(solves: &[(Millis, u32)]) -> Vec<Sample> {
    let sample = |&(time, moves)| Sample { time, moves: Some(moves), memo: 0, dnf: time == DNF };
    solves.iter().map(sample).collect()
}

fn seconds(times: &[Millis]) -> Vec<Sample> {
    let solves: Vec<_> = times.iter().map(|time| (time * 1000, 60)).collect();
    samples(&solves)
}

fn figures(samples: &[Sample], trim: Trim) -> Figures {
    average(samples, trim).unwrap().figures().unwrap()
}

#[test]
fn a_dnf_is_the_worst_value_of_every_figure() {
    let run = samples(&[(1000, 10), (2000, 40), (3000, 90), (4000, 160), (DNF, 1)]);
    let expected = Figures { time: 3000, moves: Some(290.0 / 3.0), tps: Some(20.0) };
    assert_eq!(figures(&run, Trim::One), expected);
    assert_eq!(dropped(&run, Measure::Time, Trim::One), [true, false, false, false, true]);
    assert_eq!(dropped(&run, Measure::Tps, Trim::One), [false, false, false, true, true]);

    let run = seconds(&[15, 18, 21, 24, 27, DNF]);
    assert_eq!(figures(&run[1..], Trim::One).time, 24_000);
}

#[test]
fn too_many_dnfs_make_a_dnf_which_is_never_the_best() {
    let run = seconds(&[10, 11, 12, DNF, DNF, 14, 15]);
    assert!(run.windows(5).all(|five| average(five, Trim::One) == Some(Score::Dnf)));
    assert_eq!(best(&[&run], Measure::Time, 5, Trim::One), None);
    assert_eq!(overall(&run, Trim::One).and_then(Score::figures).unwrap().time, 12_333);
    assert_eq!(best_solve(&run, Measure::Time), Some(0));
    assert_eq!(worst_solve(&run, Measure::Time), Some(6));

    let fifty = seconds(&[[DNF; 3].as_slice(), &[10; 47]].concat());
    assert_eq!(average(&fifty, Trim::One), Some(Score::Dnf));
    assert_eq!(figures(&fifty, Trim::FivePercent).time, 10_000);
}

#[test]
fn tps_leaves_the_memo_time_out() {
    let sample = Sample { time: 30_000, memo: 20_000, moves: Some(50), dnf: false };
    assert_eq!(sample.tps(), Some(5.0));
}

#[test]
fn each_figure_is_trimmed_on_its_own() {
    let five = samples(&[(25011, 105), (23454, 117), (21520, 103), (19854, 89), (20011, 98)]);
    let figures = figures(&five, Trim::One);
    assert_eq!(figures.time, 21661);
    assert_eq!(figures.moves, Some(102.0));
    assert_eq!(format!("{:.3}", figures.tps.unwrap()), "4.722");
    assert_eq!(average(&five[..2], Trim::One), None);
    assert_eq!(latest(&five, 12, Trim::One), None);
}

#[test]
fn the_two_trims_differ_on_outliers() {
    let hundred = samples(&[vec![(10_000, 50); 94], vec![(100_000, 50); 6]].concat());
    assert_eq!(figures(&hundred, Trim::One).time, 14_591);
    assert_eq!(figures(&hundred, Trim::FivePercent).time, 11_000);
}

#[test]
fn the_mean_drops_nothing_but_dnfs() {
    assert_eq!(mean(&seconds(&[10, DNF, 20, 60])).unwrap().time, 30_000);
    assert_eq!(mean(&seconds(&[DNF])), None);
}

#[test]
fn a_missing_move_count_leaves_only_the_time() {
    let mut three = samples(&[(1000, 10), (2000, 20), (3000, 30)]);
    three[2].moves = None;
    assert_eq!(figures(&three, Trim::One), Figures { time: 2000, moves: None, tps: None });
    assert_eq!(worst_solve(&three, Measure::Time), Some(2));
    assert_eq!(worst_solve(&three, Measure::Moves), Some(1));
}

#[test]
fn the_best_average_goes_by_the_measure() {
    let run = samples(&[[(1000, 90); 5], [(9000, 10); 5], [(5000, 50); 5]].concat());
    let time_of_best = |measure| best(&[&run], measure, 5, Trim::One).unwrap().figures.time;
    assert_eq!(Measure::ALL.map(time_of_best), [1000, 9000, 1000]);
}

#[test]
fn a_best_average_lies_within_one_session() {
    let sessions = [seconds(&[50, 50, 10, 10, 10]), seconds(&[10, 10, 20, 20, 20, 90])];
    let five = best(&sessions, Measure::Time, 5, Trim::One).unwrap();
    assert_eq!(five.session, 1);
    assert_eq!(five.start, 0);
    assert_eq!(five.figures.time, 16_666);
    assert_eq!(
        best(&[&sessions[0], &sessions[1], &sessions[0]], Measure::Time, 12, Trim::One),
        None
    );

    let single = best(&sessions, Measure::Time, 1, Trim::One).unwrap();
    assert_eq!(single.session, 0);
    assert_eq!(single.start, 2);
}

#[test]
fn neither_a_tie_nor_a_dnf_is_an_improvement() {
    assert_eq!(improvements(&seconds(&[5, DNF, 5, 3, 3, 4, 1]), Measure::Time), [0, 3, 6]);
}
