//! Date spellings, and the order of day, month and year.

use quinze_store::formats::DateGuess;
use quinze_store::formats::DateOrder::{DayMonthYear, MonthDayYear, YearMonthDay};

use super::*;

fn file(dates: &[&str]) -> String {
    let rows: String = dates.iter().map(|date| format!("classic;0;4;4;9.5;50;{date}\n")).collect();
    format!("{HEADER}\n{rows}")
}

fn days(table: &Table) -> Vec<String> {
    table.rows.iter().map(|row| row.day.unwrap().to_string()).collect()
}

#[test]
fn phones_and_spreadsheets_spell_a_day_in_many_ways() {
    let spellings = "5/23/21|23/05/2021|23/5/21|23.05.21|23.05.2021|23-05-2021|2021-05-23|\
        2021/5/23|2021. 05. 23.|21. 5. 23.|23. 05. 2021.|23.5.21.|23.05.21 г.|\
        ٢٣\u{200f}/٥\u{200f}/٢٠٢١|۲۰۲۱/۵/۲۳|२३/५/२१|23 May 2021|23-May-21|May 23rd, 2021|\
        Sunday, May 23, 2021|23 мая 2021 г.|23. Mai 2021|23 de mayo de 2021|2021-May-23|\
        21年5月23日|2021년 5월 23일|20210523|44339";
    for spelling in spellings.split('|') {
        let table = read(file(&[spelling]));
        assert_eq!(solves(&table), ["classic easy 4x4 9500 50 2021-05-23"], "{spelling}");
    }
}

#[test]
fn a_time_of_day_is_kept_as_written() {
    let spellings = "2021-05-23 23:45:00|2021-05-23T23:45:00.123Z|2021-05-23T23:45:00-05:00|\
        5/23/2021, 11:45:00\u{202f}PM|23/05/2021 11:45 p. m.|23.5.2021 23.45|2021/5/23 下午11:45|\
        Sun May 23 2021 23:45:00 GMT+0200 (Central European Summer Time)|\
        Sun May 23 23:45:00 2021|44339,989583333";
    for spelling in spellings.split('|') {
        let table = read(file(&[spelling]));
        assert_eq!(solves(&table), ["classic easy 4x4 9500 50 2021-05-23 23:45:00"], "{spelling}");
    }
    assert!(solves(&read(file(&["5/23/21 12:05 AM"])))[0].ends_with("00:05:00"));
}

#[test]
fn what_is_no_date_is_reported() {
    let wrong = "127|6.648|23-May|5/23|5/23/2|13/13/2021|29.02.2021|1900-01-01|########|soon|\
        2021-05-23 25:00|2021-05-23 7|23 jui 2021|1621728000|2025-06-17";
    for text in wrong.split('|') {
        assert_eq!(unread_lines(&read(file(&[text]))), [2], "{text}");
    }
}

#[test]
fn one_date_decides_for_the_whole_file() {
    let table = read(file(&["01/05/2021", "23/05/2021"]));
    assert_eq!(
        (days(&table), table.date_guess),
        (vec!["2021-05-01".into(), "2021-05-23".into()], None)
    );
}

#[test]
fn no_solve_lies_in_the_future() {
    let table = read(file(&["01/05/2021", "12/06/2025"]));
    assert_eq!(
        (days(&table), table.date_guess),
        (vec!["2021-05-01".into(), "2025-06-12".into()], None)
    );
    assert_eq!(days(&read(file(&["2025-06-16"]))), ["2025-06-16"]);
    assert_eq!(
        unread(&read(file(&["2031-01-01"]))),
        ["2: The date “2031-01-01” lies in the future"]
    );
}

#[test]
fn an_open_order_is_a_guess_until_the_player_chooses() {
    let file = file(&["3/3/21", "5/1/21"]);
    let table = read(&file);
    assert_eq!(days(&table), ["2021-03-03", "2021-05-01"]);
    let readings = vec![(DayMonthYear, day("2021-01-05")), (MonthDayYear, day("2021-05-01"))];
    assert_eq!(
        table.date_guess,
        Some(DateGuess { text: "5/1/21".into(), used: MonthDayYear, readings })
    );

    let table =
        read_with(&file, ReadOptions { date_order: Some(DayMonthYear), ..options() }).unwrap();
    assert_eq!((days(&table)[1].as_str(), table.date_guess), ("2021-01-05", None));
}

#[test]
fn orders_that_agree_need_no_question() {
    assert_eq!(read(file(&["3/3/21", "2021-05-01"])).date_guess, None);
}

#[test]
fn a_fallback_that_does_not_fit_is_not_used() {
    let used = |date| read(file(&[date])).date_guess.unwrap().used;
    assert_eq!((used("23.05.21"), used("21. 5. 23.")), (DayMonthYear, YearMonthDay));
}

#[test]
fn mixed_orders_are_never_read_in_silence() {
    let table = read(file(&["23/5/2021", "24/5/2021", "5/25/2021", "1/6/2021"]));
    assert_eq!(
        unread(&table),
        [
            "4: The date “5/25/2021” does not fit the order of day, month and year chosen for this file"
        ]
    );
    assert_eq!(table.date_guess.unwrap().text, "1/6/2021");
}
