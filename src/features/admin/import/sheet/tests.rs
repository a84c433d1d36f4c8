//! Spreadsheets as people save them.

use super::*;

fn rows(text: &str, wanted: Option<&str>) -> String {
    let rows = read(text, wanted).map_or_else(|_| Vec::new(), |sheet| sheet.rows);
    Vec::from_iter(
        rows.iter()
            .map(|(names, rating)| format!("{} {rating}", names.join("/"))),
    )
    .join("; ")
}

#[test]
fn any_order_delimiter_title_or_extra_column_gives_the_same_rows() {
    for text in [
        "Name,Rating\nAnn Lee,1850\nBob,1420\n",
        "RATING;NAME\r\n1850;Ann Lee\r\n1420;Bob",
        "Name\tElo\rAnn Lee\t1850\rBob\t1420\r",
        "sep=;\nClub ratings, by name;;\n;;\nNo.;Player;Rtg\n1;Ann Lee;1.850\n2;Bob;1420,0\n;;\n",
        "Born,Club name,FIDE ID,Member,FIDE rating\n1990,Leeds,412345,Ann Lee,1850\n2001,York,,Bob,1420P\n",
        "First name,Last name,Grade\nAnn,Lee,\"1,850\"\nBob,,1420/12\n",
        "Who , Last rating \n Ann Lee , 1850 \n “Bob” , 1420 \n",
        "Member ID,Member Name,SRtng\nM001,Ann Lee,1850\nM002,Bob,1420\n",
        "Name,Rating,Last active,Last seen\nAnn Lee,1850,2026-01-01,today\nBob,1420,,\n",
        "PlayerName,CurrentRating\nAnn Lee,1850 (P12)\nBob,1420 - 112\nAverage,1635\n",
        "Nombre;Apellidos;Elo\nAnn;Lee;1850,456789\nBob;;1420\n",
        "Prenom;Nom;Elo\nAnn;Lee;1850\nBob;;1420\n",
        "Parent name,Student name,Rating\nPat,Ann Lee,1850\nSam,Bob,1420\n",
        "| Name | Rating |\n|---|---|\n| Ann Lee | 1850 |\n| Bob | 1420 |\n",
        "Name,Rating\nAnn Lee,1.85E+03\nBob,1.420000E+03\n",
        "FM,Ann Lee,1850\n,Bob,1420\n",
        "Winter 2026\nAnn Lee,1850\nBob,1420\n",
        "1,1850,Ann Lee\n2,1420,Bob\n",
    ] {
        assert_eq!(rows(text, None), "Ann Lee 1850; Bob 1420", "{text:?}");
    }
}

#[test]
fn a_comma_in_a_name_and_a_handle_are_kept() {
    let text = "Name;Discord name;Rating\nLee, Ann;ann99;1850\nRay, Bob;;1420";
    assert_eq!(rows(text, None), "Lee, Ann/ann99 1850; Ray, Bob 1420");
}

#[test]
fn of_several_ratings_the_first_is_taken_unless_another_is_asked_for() {
    let text = "Name,Club rating,Blitz rating,Points\nAnn,1850,1700,900";
    assert_eq!(
        read(text, None).unwrap().headings,
        ["Club rating", "Blitz rating"]
    );
    assert_eq!(rows(text, None), "Ann 1850");
    assert_eq!(rows(text, Some("blitz rating")), "Ann 1700");
    assert_eq!(rows(text, Some("Points")), "Ann 900");
}

#[test]
fn a_year_of_birth_is_never_guessed_to_be_a_rating() {
    for text in [
        "Name,Born\nAnn,1990",
        "Ann,1990,1850",
        "Name,Rating,Born\nAnn,,1990",
        "Ann,1990-05-01",
        "",
    ] {
        assert!(read(text, None).is_err(), "{text:?}");
    }
}

#[test]
fn each_row_that_is_left_out_is_named() {
    let sheet = read(
        "Name,Rating\nAnn,1850\nBob,no rating\nCat\n,1500\nDan,18500\nEve,1300",
        None,
    )
    .unwrap();
    assert_eq!(sheet.rows.len(), 2);
    assert_eq!(
        sheet.faults,
        [
            "Bob has “no rating”, which is no rating from 100 to 3500.",
            "Cat has no rating.",
            "Row 5 has no name.",
            "Dan has “18500”, which is no rating from 100 to 3500.",
        ]
    );
}

#[test]
fn a_choice_between_two_cells_for_the_name_is_made_known() {
    let has_guessed = |text| read(text, None).unwrap().has_guessed_names;
    assert!(has_guessed("Ray,Robert,1850"));
    assert!(!has_guessed("1,FM,Robert Ray,1850") && !has_guessed("Name,Town,Elo\nRay,York,1850"));
}
