//! The words that dates contain.

use crate::formats::text::is_among;

/// English, Russian, German, French, Spanish, Portuguese, Italian, Dutch and Polish. Three or
/// more of a name's first letters stand for it.
const MONTHS: [&str; 12] = [
    "january январь января januar jänner janvier enero janeiro gennaio januari stycznia",
    "february февраль февраля februar février febrero fevereiro febbraio februari lutego",
    "march марта märz mrz mars marzo março maart mrt marca",
    "april апрель апреля avril abril aprile kwietnia",
    "may май мая mai mayo maio maggio mei maja",
    "june июнь июня juni juin junio junho giugno czerwca",
    "july июль июля juli juillet julio julho luglio lipca",
    "august августа août agosto augustus sierpnia",
    "september сентябрь сентября septembre septiembre setembro settembre września",
    "october октябрь октября oktober octobre octubre outubro ottobre października",
    "november ноябрь ноября novembre noviembre novembro listopada",
    "december декабрь декабря dezember décembre diciembre dezembro dicembre grudnia",
];

const FILLERS: &str = "t z г года р r ж 月 日 월 일 m at of de um à в st nd rd th er utc gmt \
    mon monday tue tues tuesday wed wednesday thu thur thurs thursday fri friday sat saturday \
    sun sunday montag dienstag mittwoch donnerstag freitag samstag sonntag \
    понедельник вторник среда четверг пятница суббота воскресенье";

pub enum Word {
    Month(u32),
    /// Follows the year in Chinese, Japanese and Korean.
    Year,
    Morning,
    Afternoon,
    Filler,
}

impl Word {
    pub fn parse(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        match word.as_str() {
            "年" | "년" => Some(Self::Year),
            "am" | "a" | "上午" | "午前" | "오전" | "ص" => Some(Self::Morning),
            "pm" | "p" | "下午" | "午後" | "오후" | "م" => Some(Self::Afternoon),
            word if is_among(word, FILLERS) => Some(Self::Filler),
            word => month(word).map(Self::Month),
        }
    }
}

fn month(word: &str) -> Option<u32> {
    if word.chars().count() < 3 {
        return None;
    }
    let is_meant = |names: &str| names.split(' ').any(|name| name.starts_with(word));
    let mut months = (1..).zip(MONTHS).filter(|(_, names)| is_meant(names));
    let (month, _) = months.next()?;
    let is_ambiguous = months.next().is_some();
    if is_ambiguous { None } else { Some(month) }
}
