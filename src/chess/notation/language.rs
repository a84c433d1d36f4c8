//! The languages in which moves may be written: their letters and their words.
//!
//! The table is model-labelled, and no speaker has checked it.

use std::str::FromStr;

use deunicode::deunicode;

use super::style::UnknownName;
use crate::chess::Role;

/// The language of the piece letters in algebraic notation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Letters {
    #[default]
    English,
    German,
    French,
    Spanish,
    Italian,
    Dutch,
    Portuguese,
    Russian,
    Ukrainian,
    Polish,
    Czech,
    Hungarian,
    Turkish,
    Swedish,
    Danish,
    Norwegian,
    Finnish,
    Icelandic,
}

pub(super) struct Language {
    letters: Letters,
    /// Its English name, then its code, then its own names for itself.
    names: &'static [&'static str],
    /// The letters of [`PIECES`].
    written: [&'static str; 5],
    /// The same in ASCII, in which moves are read.
    latin: &'static [u8; 5],
    /// The words for each of [`MEANINGS`], with `|` between the meanings. One after `>` is a form that
    /// only an object has. One that begins with another sign is an ending of a square, as in the
    /// Hungarian `c3-ra`.
    pub words: &'static str,
}

const PIECES: [Role; 5] = [
    Role::King,
    Role::Queen,
    Role::Rook,
    Role::Bishop,
    Role::Knight,
];

/// In English.
#[rustfmt::skip]
pub(super) const MEANINGS: [&str; 15] = [
    "king", "queen", "rook", "bishop", "knight", "pawn", "takes", "castles", "short", "long", "to",
    "from", "the", "check", "mate",
];

/// In the order of [`Letters`].
#[rustfmt::skip]
const LANGUAGES: [Language; 18] = [
    Language {
        letters: Letters::English, names: &["english", "en"],
        written: ["K", "Q", "R", "B", "N"], latin: b"KQRBN",
        words: "",
    },
    Language {
        letters: Letters::German, names: &["german", "de", "deutsch"],
        written: ["K", "D", "T", "L", "S"], latin: b"KDTLS",
        words: "könig koenig|dame königin|turm|läufer laeufer|springer pferd|bauer >bauern|\
                schlägt schlaegt nimmt|rochade rochieren|kurz kurze kleine|lang lange große|\
                nach auf|von|der die das >den|schach|matt schachmatt",
    },
    Language {
        letters: Letters::French, names: &["french", "fr", "français"],
        written: ["R", "D", "T", "F", "C"], latin: b"RDTFC",
        words: "roi|dame reine|tour|fou|cavalier|pion|prend|roque roquer|petit|grand|\
                en à sur vers|de|le la|échec|mat",
    },
    Language {
        letters: Letters::Spanish, names: &["spanish", "es", "español", "castellano"],
        written: ["R", "D", "T", "A", "C"], latin: b"RDTAC",
        words: "rey|dama reina|torre|alfil|caballo|peón|por captura come toma|enroque enrocar|\
                corto|largo|a en|de desde|el la al|jaque|mate",
    },
    Language {
        letters: Letters::Italian, names: &["italian", "it", "italiano"],
        written: ["R", "D", "T", "A", "C"], latin: b"RDTAC",
        words: "re|donna regina|torre|alfiere|cavallo|pedone|per prende cattura mangia|\
                arrocco arroccare|corto|lungo|in a|da|il la|scacco|matto scaccomatto",
    },
    Language {
        letters: Letters::Dutch, names: &["dutch", "nl", "nederlands"],
        written: ["K", "D", "T", "L", "P"], latin: b"KDTLP",
        words: "koning|dame koningin|toren|loper|paard|pion|slaat neemt|rokade rochade rokeren|\
                kort korte|lang lange|naar op|van|de het|schaak|mat schaakmat",
    },
    Language {
        letters: Letters::Portuguese, names: &["portuguese", "pt", "português"],
        written: ["R", "D", "T", "B", "C"], latin: b"RDTBC",
        words: "rei|dama rainha|torre|bispo|cavalo|peão|por captura come toma|roque rocar|\
                curto pequeno menor|longo grande maior|para em na|de|o a|xeque|mate xeque-mate",
    },
    Language {
        letters: Letters::Russian, names: &["russian", "ru", "русский"],
        written: ["Кр", "Ф", "Л", "С", "К"], latin: b"KQRCN",
        words: "король королём|ферзь >ферзя ферзём королева >королеву|\
                ладья >ладью ладьёй тура >туру|слон >слона слоном|конь >коня конём|\
                пешка >пешку пешкой|бьёт бьет берёт берет|рокировка|короткая|длинная|на|с||шах|мат",
    },
    Language {
        letters: Letters::Ukrainian, names: &["ukrainian", "uk", "українська"],
        written: ["Кр", "Ф", "Т", "С", "К"], latin: b"KQTCN",
        words: "король королем|ферзь >ферзя ферзем королева >королеву|тура >туру турою|\
                слон >слона слоном|кінь >коня конем|пішак >пішака пішаком|б'є бере|\
                рокіровка рокірування|коротка коротке|довга довге|на|з||шах|мат",
    },
    Language {
        letters: Letters::Polish, names: &["polish", "pl", "polski"],
        written: ["K", "H", "W", "G", "S"], latin: b"KHWGS",
        words: "król królem|hetman >hetmana hetmanem królowa królową|wieża >wieżę|\
                goniec >gońca gońcem|skoczek >skoczka skoczkiem koń >konia|\
                pion >piona pionek >pionka pionem|bije|roszada|krótka|długa|na|z||szach|mat",
    },
    Language {
        letters: Letters::Czech, names: &["czech", "cs", "čeština", "česky"],
        written: ["K", "D", "V", "S", "J"], latin: b"KDVSJ",
        words: "král králem|dáma >dámu dámou královna >královnu|věž věží|střelec >střelce střelcem|\
                jezdec >jezdce jezdcem kůň >koně|pěšec >pěšce pěšcem|bere|rošáda|malá krátká|\
                velká dlouhá|na|z||šach|mat",
    },
    Language {
        letters: Letters::Hungarian, names: &["hungarian", "hu", "magyar"],
        written: ["K", "V", "B", "F", "H"], latin: b"KVBFH",
        words: "király|vezér >vezért királynő >királynőt|bástya >bástyát|futó >futót|\
                huszár >huszárt ló >lovat|gyalog >gyalogot|üt üti|sánc sáncolás|rövid|hosszú|\
                -ra -re -n -on -en -ön -t -at -et -ot -öt||a|sakk|matt",
    },
    Language {
        letters: Letters::Turkish, names: &["turkish", "tr", "türkçe"],
        written: ["Ş", "V", "K", "F", "A"], latin: b"SVKFA",
        words: "şah|vezir >veziri|kale >kaleyi|fil >fili|at >atı|piyon >piyonu|alır|rok|kısa küçük|\
                uzun büyük|'e 'a 'ye 'ya 'i 'ı 'ü 'yi 'yı 'de 'da 'te||||mat",
    },
    Language {
        letters: Letters::Swedish, names: &["swedish", "sv", "svenska"],
        written: ["K", "D", "T", "L", "S"], latin: b"KDTLS",
        words: "kung kungen|dam damen drottning|torn tornet|löpare löparen|\
                springare springaren häst|bonde bonden|slår tar|rockad|kort|lång|till på|från||\
                schack|matt",
    },
    Language {
        letters: Letters::Danish, names: &["danish", "da", "dansk"],
        written: ["K", "D", "T", "L", "S"], latin: b"KDTLS",
        words: "konge kongen|dronning dronningen|tårn tårnet|løber løberen|\
                springer springeren hest|bonde bonden|slår tager|rokade|kort|lang|til på|fra||\
                skak|mat skakmat",
    },
    Language {
        letters: Letters::Norwegian, names: &["norwegian", "no", "norsk", "bokmål", "nynorsk"],
        written: ["K", "D", "T", "L", "S"], latin: b"KDTLS",
        words: "konge kongen|dronning dronningen|tårn tårnet|løper løperen|\
                springer springeren hest|bonde bonden|slår tar|rokade|kort|lang|til på|fra||\
                sjakk|matt sjakkmatt",
    },
    Language {
        letters: Letters::Finnish, names: &["finnish", "fi", "suomi"],
        written: ["K", "D", "T", "L", "R"], latin: b"KDTLR",
        words: "kuningas|daami >daamin kuningatar >kuningattaren|torni >tornin|lähetti >lähetin|\
                ratsu >ratsun|sotilas >sotilaan|lyö syö|linnoitus|lyhyt|pitkä|ruutuun :een :lle|\
                ruudusta||shakki|matti",
    },
    Language {
        letters: Letters::Icelandic, names: &["icelandic", "is", "íslenska"],
        written: ["K", "D", "H", "B", "R"], latin: b"KDHBR",
        words: "kóngur|drottning >drottningu|hrókur >hrók|biskup|riddari >riddara|peð|drepur|\
                hrókun hrókering|stutt|löng|á til|frá||skák|mát",
    },
];

/// A word in lower-case ASCII, so that neither its case nor its accents count.
pub(super) fn folded(word: &str) -> String {
    deunicode(&word.to_lowercase()).to_lowercase()
}

impl Letters {
    pub const ALL: [Self; LANGUAGES.len()] = {
        let (mut all, mut index) = ([Self::English; LANGUAGES.len()], 0);
        while index < all.len() {
            all[index] = LANGUAGES[index].letters;
            index += 1;
        }
        all
    };

    /// Each one's [`Self::name`].
    pub const NAMES: [&str; LANGUAGES.len()] = {
        let (mut names, mut index) = ([""; LANGUAGES.len()], 0);
        while index < names.len() {
            names[index] = LANGUAGES[index].names[0];
            index += 1;
        }
        names
    };

    pub(super) fn language(self) -> &'static Language {
        &LANGUAGES[self as usize]
    }

    /// The language's lower-case English name.
    pub fn name(self) -> &'static str {
        self.language().names[0]
    }

    /// The language with this name, in English or in itself, or with this code or locale: `es-419`.
    pub fn named(name: &str) -> Option<Self> {
        let name = folded(name.split(['-', '_']).next().unwrap_or_default().trim());
        let fits = |known: &&str| folded(known) == name;
        (Self::ALL.into_iter()).find(|it| it.language().names.iter().any(fits))
    }

    /// The letters of the king, queen, rook, bishop and knight.
    pub fn written(self) -> [&'static str; 5] {
        self.language().written
    }

    /// How `role` is written, unless it is the pawn.
    pub(super) fn letter(self, role: Role) -> Option<&'static str> {
        let index = PIECES.iter().position(|&piece| piece == role)?;
        Some(self.written()[index])
    }

    /// The ASCII capital for `role`. Only English has one for the pawn.
    pub(super) fn latin(self, role: Role) -> Option<char> {
        match PIECES.iter().position(|&piece| piece == role) {
            Some(index) => Some(self.language().latin[index].into()),
            None => (self == Self::English).then(|| role.char()),
        }
    }

    /// Whether its knight is the Cyrillic К, which looks like the English king.
    pub fn is_cyrillic(self) -> bool {
        self.letter(Role::Knight) == Some("К")
    }

    /// Whether somebody who writes in this language may use `letter` for a piece.
    pub fn may_use(self, letter: &str) -> bool {
        self.written().contains(&letter) || self.is_cyrillic() && letter == "K"
    }

    /// Each letter that is not ASCII, with the one that it is read as. The king's comes first,
    /// since it may begin with the knight's.
    pub(super) fn other_script(self) -> impl Iterator<Item = (&'static str, char)> {
        let latin = self.language().latin.map(char::from);
        (self.written().into_iter().zip(latin)).filter(|(written, _)| !written.is_ascii())
    }

    /// The role with this ASCII letter, in either case: the language's own, or else the English one.
    pub(super) fn role(self, letter: char) -> Option<Role> {
        let is_it = |&own: &u8| char::from(own) == letter.to_ascii_uppercase();
        let own = self.language().latin.iter().position(is_it);
        own.map(|index| PIECES[index])
            .or_else(|| Role::from_char(letter))
    }

    /// Whether `letter` is a piece only in English, and as likely a file that a phone capitalised.
    pub(super) fn may_be_file(self, letter: char) -> bool {
        letter == 'B' && !self.language().latin.contains(&b'B')
    }
}

impl FromStr for Letters {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        Self::named(text).ok_or_else(|| UnknownName(Self::NAMES.join(", ")))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_row_is_in_its_place_and_has_every_meaning() {
        for (index, letters) in Letters::ALL.into_iter().enumerate().skip(1) {
            assert_eq!(letters as usize, index);
            assert_eq!(letters.language().words.split('|').count(), MEANINGS.len());
        }
    }

    #[test]
    fn a_language_is_found_by_any_of_its_names() {
        for letters in Letters::ALL {
            for name in letters.language().names {
                assert_eq!(name.to_uppercase().parse(), Ok(letters), "{name}");
            }
        }
        let found = ["espanol", "es-419", "pt_BR", "ja"].map(Letters::named);
        let (spanish, portuguese) = (Some(Letters::Spanish), Some(Letters::Portuguese));
        assert_eq!(found, [spanish, spanish, portuguese, None]);
    }
}
