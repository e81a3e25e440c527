//! The plugin's options: words separated by commas, from `LANEWISE` and then from `-mllvm -lanewise=`.

use std::str::FromStr;

/// The shape of a vectorized loop.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Form {
    /// LLVM's main loop, and our masked remainder.
    Tail,
    /// Our main loop and masked remainder.
    Main,
    /// One masked loop.
    Whole,
}

#[derive(Clone, Default, PartialEq, Eq, Debug)]
pub struct Options {
    pub no_loop: bool,
    pub no_tail: bool,
    pub no_reduce: bool,
    pub no_pack: bool,
    pub form: Option<Form>,
    /// Whether lanes must be scalable, or must be fixed.
    pub scalable: Option<bool>,
    /// Whether interleaved fields must be permuted, or must take structure accesses where there are any.
    pub permutes: Option<bool>,
    pub avx512: bool,
    pub ignore_cost: bool,
    /// How many transforms to make.
    pub limit: Option<u64>,
    pub verify: bool,
    /// Shows what an internal failure does.
    pub panic: bool,
}

type Setter = fn(&mut Options);

const WORDS: &[(&str, Setter)] = &[
    ("no-loop", |options| options.no_loop = true),
    ("no-tail", |options| options.no_tail = true),
    ("no-reduce", |options| options.no_reduce = true),
    ("no-pack", |options| options.no_pack = true),
    ("form=tail", |options| options.form = Some(Form::Tail)),
    ("form=main", |options| options.form = Some(Form::Main)),
    ("form=whole", |options| options.form = Some(Form::Whole)),
    ("vectors=neon", |options| options.scalable = Some(false)),
    ("vectors=sve", |options| options.scalable = Some(true)),
    ("fields=structures", |options| options.permutes = Some(false)),
    ("fields=permutes", |options| options.permutes = Some(true)),
    ("avx512", |options| options.avx512 = true),
    ("ignore-cost", |options| options.ignore_cost = true),
    ("verify", |options| options.verify = true),
    ("panic", |options| options.panic = true),
];

impl FromStr for Options {
    type Err = String;

    fn from_str(text: &str) -> Result<Options, String> {
        let mut options = Options::default();
        for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            if let Some((_, set)) = WORDS.iter().find(|(known, _)| *known == word) {
                set(&mut options);
            } else if let Some(Ok(limit)) = word.strip_prefix("limit=").map(str::parse) {
                options.limit = Some(limit);
            } else {
                let valid: Vec<_> = WORDS.iter().map(|(known, _)| *known).collect();
                return Err(format!(
                    "unknown Lanewise option '{word}'; the valid ones are {}, limit=N",
                    valid.join(", ")
                ));
            }
        }
        Ok(options)
    }
}

impl Options {
    /// On x86-64, only remainders are taken, in the lanes that stand for SVE's.
    pub fn for_avx512(&self) -> Options {
        Options { no_loop: true, no_pack: true, no_reduce: true, form: None, scalable: Some(true), ..self.clone() }
    }

    /// Whether lanes of this kind may be used.
    pub fn allows(&self, scalable: bool) -> bool {
        self.scalable.is_none_or(|wanted| wanted == scalable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_word_wins() {
        let options: Options = "form=tail, limit=3,,form=whole".parse().unwrap();
        assert_eq!(options, Options { form: Some(Form::Whole), limit: Some(3), ..Options::default() });
    }

    #[test]
    fn an_unknown_word_lists_the_valid_ones() {
        let error = "limit=many".parse::<Options>().unwrap_err();
        assert!(error.contains("'limit=many'") && error.contains("ignore-cost"));
    }
}
