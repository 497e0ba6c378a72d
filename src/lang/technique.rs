//! The names that solvers give to steps, as walkthroughs, tables and expressions write them.

macro_rules! techniques {
    ($($variant:ident $words:literal,)*) => {
        /// What a solver would call a step. It is displayed in words: `2-string kite`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Technique {
            $($variant,)*
        }

        impl Technique {
            const ALL: &[Technique] = &[$(Technique::$variant,)*];

            fn words(self) -> &'static str {
                [$($words,)*][self as usize]
            }
        }
    };
}

techniques! {
    HiddenSingle "hidden single",
    DirectPointing "direct pointing",
    DirectHiddenPair "direct hidden pair",
    NakedSingle "naked single",
    DirectHiddenTriple "direct hidden triple",
    Pointing "pointing",
    Claiming "claiming",
    NakedPair "naked pair",
    XWing "X-wing",
    HiddenPair "hidden pair",
    NakedTriple "naked triple",
    Swordfish "swordfish",
    HiddenTriple "hidden triple",
    XyWing "XY-wing",
    XyzWing "XYZ-wing",
    UniqueRectangle "unique rectangle",
    UniqueLoop "unique loop",
    NakedQuad "naked quad",
    Jellyfish "jellyfish",
    HiddenQuad "hidden quad",
    Bug "BUG",
    AlignedPairExclusion "aligned pair exclusion",
    XCycle "X-cycle",
    YCycle "Y-cycle",
    Skyscraper "skyscraper",
    TwoStringKite "2-string kite",
    TurbotFish "turbot fish",
    RemotePair "remote pair",
    XChain "X-chain",
    XyCycle "XY-cycle",
    WWing "W-wing",
    XyChain "XY-chain",
    Aic "AIC",
    AlignedTripleExclusion "aligned triple exclusion",
    Nishio "Nishio",
    CellForcingChain "cell forcing chain",
    UnitForcingChain "unit forcing chain",
    DynamicForcingChain "dynamic forcing chain",
    NestedForcingChain "nested forcing chain",
    PatternOverlay "pattern overlay",
    Proposition "proposition",
    GeneralFish "general fish",
    ForcingNet "forcing net",
    Guess "guess",
}

impl Technique {
    /// The technique of this name or these words, in either case.
    pub(super) fn named(text: &[u8]) -> Result<Technique, String> {
        let name = as_name(&String::from_utf8_lossy(text.trim_ascii()));
        let all = || Technique::ALL.iter().copied();
        all().find(|technique| technique.name() == name).ok_or_else(|| {
            let names: Vec<String> = all().map(Technique::name).collect();
            format!(
                "no technique is called '{}'; there are {}",
                name.escape_debug(),
                names.join(", ")
            )
        })
    }

    /// As tables and expressions write it: `2-string-kite`.
    pub fn name(self) -> String {
        as_name(self.words())
    }
}

fn as_name(words: &str) -> String {
    words.to_ascii_lowercase().replace(' ', "-")
}

impl std::fmt::Display for Technique {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.words())
    }
}
