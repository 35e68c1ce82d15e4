//! The Android app's files, and what editors and spreadsheets do to a table.

use encoding_rs::{IBM866, KOI8_R, WINDOWS_1251};
use engine::{Cell, GameType, Message, Registry, Size, msg};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use quinze_store::formats::names::Language;

use super::*;

const ROWS: &str = "classic;0;4;4;19.250;98;2021-06-02
snake;1;5;3;75.400;230;2021-06-24
spiral;0;12;12;1834.007;12345;2022-11-30
";

const SOLVES: [&str; 3] = [
    "classic easy 4x4 19250 98 2021-06-02",
    "snake hard 5x3 75400 230 2021-06-24",
    "spiral easy 12x12 1834007 12345 2022-11-30",
];

fn clean() -> String {
    format!("{HEADER}\n{ROWS}")
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    clean().lines().map(|line| change(line) + "\n").collect()
}

fn in_russian() -> String {
    let rows = ROWS.replace("classic", "Классика").replace("snake", "змейка");
    format!(
        "тип;сложный режим;ширина;высота;время;ходы;дата\n{}",
        rows.replace("spiral", "спираль")
    )
}

#[track_caller]
fn assert_clean(file: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(file.as_ref());
    let table = read(&file);
    assert_eq!(unread(&table), [""; 0], "{text}");
    assert_eq!(solves(&table), SOLVES, "{text}");
    assert_eq!((table.source, table.date_guess), (Source::AndroidRecords, None), "{text}");
}

#[test]
fn separators_line_ends_and_quotes_change_nothing() {
    assert_clean(clean().trim_end());
    for separator in [";", ",", "\t", "|", "; ", " , "] {
        assert_clean(clean().replace(';', separator));
        assert_clean(ROWS.replace(';', separator));
        assert_clean(each_line(|line| {
            format!("\"{}\"", line.replace(';', &format!("\"{separator}\"")))
        }));
    }
    for line_end in ["\r\n", "\r", "\r\r\n", " \n", ";\n", ",,,\n", "\n;;;;;;\n", "\n \n"] {
        assert_clean(clean().replace('\n', line_end));
    }
    assert_clean(each_line(|line| {
        format!("\"{}\"", line.replace('.', ",").replace(';', "\", \""))
    }));
    assert_clean(format!("sep=~\n{}", clean().replace(';', "~")));
    assert_clean(each_line(|line| format!("\"{}\"", line.replace('.', ","))));
    assert_clean(each_line(|line| format!("=\"{}\"", line.replace(';', "\";=\""))));
}

#[test]
fn encodings_change_nothing() {
    for text in [clean(), in_russian()] {
        assert_clean(&text);
        let marked = format!("\u{feff}{text}");
        assert_clean(&marked);
        for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_clean(marked.encode_utf16().flat_map(to_bytes).collect::<Vec<u8>>());
        }
    }
    for encoding in [WINDOWS_1251, IBM866, KOI8_R] {
        assert_clean(encoding.encode(&in_russian()).0);
    }
    assert_clean(in_russian().replace('й', "и\u{306}"));
}

#[test]
fn text_that_cannot_be_decoded_is_refused_with_advice() {
    let unmarked: Vec<u8> = clean().encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(refusal(unmarked).ends_with("save it as CSV in UTF-8"));
}

#[test]
fn a_damaged_byte_costs_only_its_row() {
    let table = read([in_russian().as_bytes(), b"\xd0"].concat());
    assert_eq!(solves(&table), SOLVES);
    assert_eq!(unread_lines(&table), [5]);
}

#[test]
fn columns_are_found_by_name() {
    assert_clean(clean().to_uppercase());
    assert_clean(each_line(|line| line.rsplit(';').collect::<Vec<_>>().join(";")));
    assert_clean(each_line(|line| format!(";{line};\"a \"\"note\"\";\nin two lines\"")));
    assert_clean(clean().replace("hard mode", "Hard_Mode").replace("time", "Time (s)"));
    assert_clean(clean().replace(";0;", ";FALSE;").replace(";1;", ";ИСТИНА;"));
}

#[test]
fn notes_swallow_no_rows_in_the_first_or_last_column() {
    let notes = ["note", "\"close", "", "by 1\""];
    let rows =
        clean().lines().zip(notes).map(|(row, note)| format!("{row};{note}\n")).collect::<String>();
    assert_clean(rows);
    assert_clean(each_line(|line| format!("\"two\nlines\";{line}")));
}

#[test]
fn titles_totals_and_repeated_headers_are_not_solves() {
    assert_clean(format!("My solves, 2021\nExported;2023-01-05\n;;\ntime;moves;date\n{}", clean()));
    assert_clean(format!("My solves\n{ROWS}"));
    assert_clean(format!("{HEADER}\n;-;-;-;s;count;\n{ROWS}Total;1;21;19;1928.657;12673;\n"));
    assert_clean(format!("```csv\n{}```\n", clean()));
    assert_clean(clean().replace("snake", &format!("sep=;\n{HEADER}\nsnake")));
    // Sorting a sheet can move the header down.
    assert_clean(format!("{ROWS}{HEADER}"));
}

#[test]
fn joined_files_keep_their_own_columns() {
    let first_two: String = clean().split_inclusive('\n').take(3).collect();
    assert_clean(format!(
        "{first_two}\u{feff}moves,time,type,hard mode,width,height,date\n\
         12345,1834.007,spiral,0,12,12,2022-11-30"
    ));
    let table =
        read(format!("{}{}\nsnake;0;3;3;4.1;31;7.5", clean(), HEADER.replace("date", "tps")));
    assert_eq!(
        unread(&table),
        ["6: The row belongs to another kind of table; import that separately"]
    );
}

#[test]
fn a_cell_that_names_columns_does_not_make_its_row_a_header() {
    let row = "classic;0;4;4;\"lost,time,moves,date,\";50;2021-05-23";
    let table = read(format!("{HEADER}\n{row}\nclassic;0;4;4;9.500;50;2021-05-23"));
    assert_eq!((table.rows.len(), unread_lines(&table)), (1, vec![2]));
}

#[test]
fn a_session_is_recognised_with_or_without_its_header() {
    for header in
        [Language::ALL.map(|language| language.session_header().join(";")), Default::default()]
            .concat()
    {
        let table =
            read(format!("{header}\nclassic;0;4;4;10.5;84;8,000\nsnake;0;3;3;0;1;Infinity"));
        assert_eq!(table.source, Source::AndroidSession);
        assert_eq!(solves(&table), ["classic easy 4x4 10500 84", "snake easy 3x3 0 1"]);
    }
}

#[test]
fn every_bad_row_is_named_with_its_cause() {
    let bad = "zigzag;0;4;4;9.5;50;2021-06-02\nclassic;2;4;4;9.5;50;2021-06-02\n\
        classic;0;51;4;9.5;50;2021-06-02\n\nclassic;0;4;4;-9.5;50;2021-06-02\n\
        classic;0;4;4;9.5;;2021-06-02\nclassic;0;4;4;9.5;0;2021-06-02\n\
        classic;0;4;4;9.5;50;2021-02-30\n#N/A;0;4;4;9.5;50;\nclassic;0;4;4;9.5;5";
    for line_end in ["\n", "\r\n", "\r"] {
        let table = read(format!("{}{bad}", clean()).replace('\n', line_end));
        assert_eq!(solves(&table), SOLVES);
        assert_eq!(
            unread(&table),
            [
                "5: Unknown game type “zigzag”; choose from classic, snake, spiral",
                "6: “2” is not valid in the column “hard mode”",
                "7: A board of 51×4 is outside the limits of 2×2 to 50×50",
                "9: “-9.5” is not a time; write it like 62.345 or 1:02.345",
                "10: The column “moves” is empty",
                "11: “0” is not valid in the column “moves”",
                "12: “2021-02-30” is not a date; write it like 2021-05-23",
                "13: Unknown game type “#N/A”; choose from classic, snake, spiral",
                "14: The row has 6 cells instead of 7",
            ]
        );
    }
}

#[test]
fn a_bad_first_row_is_no_title() {
    assert_eq!(unread_lines(&read(format!("zigzag;0;4;4;9.5;50;2021-06-02\n{ROWS}"))), [1]);
}

#[test]
fn an_unquoted_decimal_comma_shifts_nothing() {
    let table = read("type,hard mode,width,height,time,moves,tps\nclassic,0,4,4,10,500,84,8");
    assert_eq!(unread(&table), ["2: The row has 8 cells instead of 7"]);
}

#[test]
fn a_file_that_is_no_table_is_refused() {
    assert_eq!(refusal("\u{feff} \n"), "The file is empty");

    for binary in [&b"PK\x03\x04mimetype"[..], b"\xd0\xcf\x11\xe0", b"\x89PNG\r\n\x1a\n\0\0\0\x0d"]
    {
        assert!(refusal(binary).contains("save it as CSV"));
    }
    assert_eq!(
        refusal(clean().replace("time", "time (ms)")),
        "The header in line 1 has no column “time”"
    );
    assert_eq!(
        refusal(format!("Title\n{HEADER};Time\n{ROWS}")),
        "The header in line 2 has two columns “Time”; rename one"
    );

    assert!(refusal(clean() + &";".repeat(17 << 20)).contains("limit of 8 MiB"));
}

#[test]
fn a_new_game_type_goes_by_its_id() {
    #[derive(Debug)]
    struct Backwards;
    impl GameType for Backwards {
        fn id(&self) -> &'static str {
            "back-to-front"
        }
        fn name(&self) -> Message {
            msg!("Backwards")
        }
        fn order(&self, size: Size) -> Vec<Cell> {
            (0..size.area()).rev().map(|index| size.cell_at(index)).collect()
        }
    }
    assert_eq!(Language::Russian.type_name(&Backwards), "back-to-front");
    let registry = Registry::default().with_game_type(&Backwards);
    let table = read_for(&registry, b"Back-To-Front;0;3;3;4.1;31;", options());
    assert_eq!(solves(&table.unwrap()), ["back-to-front easy 3x3 4100 31"]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(15), ..Default::default() })]

    #[test]
    fn damage_to_one_row_loses_no_row(place in 0..34_usize, junk in "[ -~é٣]{1,3}") {
        let mut rows = ROWS.to_owned();
        rows.insert_str(place, &junk);
        let table = read(format!("{HEADER}\n{rows}"));
        prop_assert_eq!(table.rows.len() + table.unread.len(), 3);
        prop_assert!(solves(&table).ends_with(&[SOLVES[1].into(), SOLVES[2].into()]));
    }
}
