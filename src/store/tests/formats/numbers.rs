//! Times and move counts.

use engine::TimeFormat;

use super::*;

fn with_times(times: &[&str]) -> Table {
    let rows: String = times.iter().map(|time| format!("classic;0;4;4;{time};99;\n")).collect();
    read(format!("{HEADER}\n{rows}"))
}

fn times(table: &Table) -> Vec<u64> {
    table.rows.iter().map(|row| row.time).collect()
}

fn moves(time: &str, moves: &str) -> Option<u32> {
    read(format!("{HEADER}\nclassic;0;4;4;{time};{moves};")).rows.first()?.moves
}

#[test]
fn all_four_time_formats_are_read() {
    use TimeFormat::*;
    for time in [0, 12_345, 754_321, 3_723_456] {
        for (format, unit) in [(Tenths, 100), (Milliseconds, 1), (Seconds, 1), (WholeSeconds, 1000)]
        {
            assert_eq!(times(&with_times(&[&format.format(time)])), [time / unit * unit]);
        }
    }
}

#[test]
fn a_time_has_many_spellings() {
    let spellings = "1834.007|1834,007|1,834.007|1.834,007|1 834,007|1\u{202f}834,007|1’834.007|\
        1.834.007|1.834007E+03|1834.0069999|30:34,007|00:30:34.007|1834.007 s|١٨٣٤٫٠٠٧|１８３４．００７";
    for spelling in spellings.split('|') {
        assert_eq!(times(&with_times(&[spelling])), [1_834_007], "{spelling}");
    }
}

#[test]
fn what_is_no_time_is_reported() {
    let wrong = "-3|NaN|inf|#DIV/0!|about 4.1|12 ms|1:60|1:61:00|1:2:3:4|1.2.3|12,34.5|4.|1e99|\
        99999999999999999999|5/1/21";
    for text in wrong.split('|') {
        assert_eq!(unread_lines(&with_times(&[text])), [2], "{text}");
    }
}

#[test]
fn a_mark_that_may_separate_thousands_is_judged_by_the_other_rows() {
    assert_eq!(times(&with_times(&["1,234", "40,619"])), [1234, 40_619]);
    assert_eq!(times(&with_times(&["9.5", "8.25", "7.5", "1,234", "28,5"]))[3], 1234);
    assert_eq!(
        unread(&with_times(&["9.5", "8.25", "1,234"])),
        ["4: The time “1,234” is ambiguous: the other times have another decimal mark"]
    );
}

#[test]
fn times_that_a_spreadsheet_misunderstood_are_reported() {
    for altered in [["40619", "9001"], ["00:12:00", "25:31:00"], ["0.000470", "0.008730"]] {
        assert_eq!(unread_lines(&with_times(&altered)), [2, 3], "{altered:?}");
    }
    assert_eq!(times(&with_times(&["1834", "1:02:00", "9.5"])), [1_834_000, 3_720_000, 9500]);
}

#[test]
fn counts_follow_the_decimal_mark_of_the_times() {
    for (time, text, expected) in [
        ("9.5", "4,000", Some(4000)),
        ("9.5", "4.000", Some(4)),
        ("9,5", "4.000", Some(4000)),
        ("0:09", "4.000", None),
        ("0:09", "4.321", Some(4321)),
        ("9,5", "12\u{a0}345", Some(12_345)),
        ("9.5", "127.0", Some(127)),
        ("9.5", "127.5", None),
        ("9.5", "6.648", None),
        ("9.5", "-127", None),
    ] {
        assert_eq!(moves(time, text), expected, "{text} beside {time}");
    }
}
