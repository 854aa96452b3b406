use super::Scanner;

/// Each value with the gap before it, and the last gap, found a byte at a time.
fn cells_of(mut text: &str) -> Option<(Vec<(&str, i32)>, &str)> {
    let mut cells = Vec::new();
    while let Some(start) = text.find(|next: char| next.is_ascii_digit()) {
        let rest = text[start..].trim_start_matches(|next: char| next.is_ascii_digit());
        let end = text.len() - rest.len();
        if end - start > 1 && text[start..].starts_with('0') {
            return None;
        }
        let gap = text[..start].strip_suffix('-').unwrap_or(&text[..start]);
        cells.push((gap, text[gap.len()..end].parse().ok()?));
        text = rest;
    }
    Some((cells, text))
}

fn random_text(rng: &mut fastrand::Rng, usual_gap: &str) -> String {
    let odd_gaps = [
        "", "\n", ",,", " ,", ", ", ",", "-", ",+", "], [", "/", ":", "\0", "é",
    ];
    let odd_values = [
        "-0",
        "00",
        "-012",
        "2147483647",
        "2147483648",
        "-2147483648",
        "-2147483649",
    ];
    let most_digits = rng.u32(1..10);
    let mut text = String::new();
    for _ in 0..rng.usize(..80) {
        let reach = 10_i32.pow(rng.u32(1..=most_digits));
        text += &match rng.u8(..200) {
            0 => rng.choice(odd_values).unwrap().to_owned(),
            _ => rng.i32(-reach..=reach).to_string(),
        };
        text += match rng.u8(..20) {
            0 => rng.choice(odd_gaps).unwrap(),
            _ => usual_gap,
        };
    }
    text
}

#[test]
fn every_value_is_right_and_every_odd_gap_is_shown() {
    let mut rng = fastrand::Rng::with_seed(5);
    let mut plain_texts = 0;
    for _ in 0..10_000 {
        let usual_gap = rng.choice([",", ", ", " ", "  ", "\t", ";"]).unwrap();
        let delimiter = &usual_gap[..1];
        let text = random_text(&mut rng, usual_gap);
        let mut values = Vec::new();
        let mut shown = Vec::new();
        let rest = Scanner::new(delimiter.as_bytes()[0]).scan(
            text.as_bytes(),
            &mut values,
            |index, gap| {
                shown.push((index, gap.to_vec()));
                true
            },
        );

        let expected = cells_of(&text);
        assert_eq!(
            rest,
            expected.as_ref().map(|(_, rest)| rest.as_bytes()),
            "{text:?}"
        );
        let Some((cells, _)) = expected else {
            continue;
        };
        assert!(
            values.iter().eq(cells.iter().map(|(_, value)| value)),
            "{text:?}"
        );
        let mut shown = shown.into_iter().peekable();
        for (index, &(gap, _)) in cells.iter().enumerate() {
            let is_usual = index > 0 && matches!(gap.strip_prefix(delimiter), Some("" | " "));
            let is_shown = shown.next_if_eq(&(index, gap.into())).is_some();
            assert!(is_shown || is_usual, "{text:?}");
        }
        assert_eq!(shown.next(), None, "{text:?}");
        plain_texts += 1;
    }
    assert!(plain_texts > 8000, "{plain_texts}");
}
