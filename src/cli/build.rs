//! Compiles the options as given into a plan. Every mistake is found here, before any input is read.

use std::ffi::OsString;

use super::UsageError;
use super::args::Args;
use super::traps;
use crate::eval::Context;
use crate::facts::Method;
use crate::lang::{DEFAULT_FORMAT, DEFAULT_RATING, Expr, Format, Needs, Scope};
use crate::plan::{Demands, Hook, Hooks, Job, Listing, OrderRequest, Passes, Plan, Route, Shard};
use crate::render::Notation;
use crate::solver::gsf::{Order, Settings};
use crate::support::thread_budget::ThreadBudget;
use crate::support::threads;

const DEFAULT_COMPARISON: &str = "%#Ci %#Cn\n%1v\n%2#.c";
const DEFAULT_WIDTH: usize = 80;

type Built<T> = Result<T, UsageError>;

impl Args {
    pub fn into_plan(mut self, operands: Vec<OsString>) -> Built<Plan> {
        let (job, overruled) = self.job()?;
        let format = self.format(b's').filter(|_| !self.silent).map(Vec::from);
        let typed = traps::Typed { format, seed: self.seed };
        self.complete_pictures()?;
        let mut scope = Scope::new(|letter| self.format(letter));
        let request = OrderRequest {
            require: std::mem::take(&mut self.require).resolve(self.flags),
            retry: std::mem::take(&mut self.retry).resolve(self.flags),
            passes: self.orders.passes(),
            flags: self.flags,
        };
        let passes = Passes::compile(&request, &mut scope).map_err(UsageError)?;
        self.check_conflicts(&job, &passes, &operands)?;
        self.check_expand(&job)?;
        self.input.expand = self.expand;
        let backdoor_order = self.backdoor_order(passes.first_order())?;
        let context = self.context(&passes, &backdoor_order, &scope)?;
        let filter = self.filter.as_ref().map(|text| Expr::parse(text, &scope)).transpose();
        let filter = filter.map_err(|error| UsageError::of("-e", error))?;
        let (listing, hooks) = (self.listing(&job, &scope)?, self.hooks(&job, &scope)?);

        let (filter_needs, rating) =
            (filter.iter().map(|filter| filter.needs).collect(), context.rating.needs);
        let needs = passes.needs | listing.needs() | filter_needs | hooks.needs_of_puzzles();
        let hunt = self.hunt(&job, &scope, rating)?;
        let needs = (needs | hunt.needs()).given_rating(rating);
        let final_needs = hooks.needs(Hook::Final).given_rating(rating);

        let order = passes.first_order().clone();
        let orders_listing = self.orders_listing(&order, &backdoor_order);
        let threads = threads::count(self.threads);
        let method = Method {
            backdoor_order: match self.backdoor_order.as_deref() {
                None => Some(order.clone()),
                Some("-") => None,
                Some(_) => Some(backdoor_order),
            },
            order,
            gives_grade: self.orders.is_default()
                && passes.require.is_none()
                && passes.retry.is_none(),
            settings: self.settings(&job, filter.as_ref(), needs),
            transpose: !self.no_transposing,
            octdoku: self.octdoku,
            seed: self.seed.filter(|&seed| seed != 0).unwrap_or_else(fresh_seed),
            threads: ThreadBudget::new(threads),
        };
        self.input.exemplar_characters.clone_from(&context.exemplar_characters);
        self.input.every_row = self.dialect.is_some() || self.summary;
        self.input.keeps_lines = (needs | final_needs).has(Needs::LINE);
        self.check_one_record(&job, &method.settings)?;
        self.input.threads = threads;
        let route = Route::choose(&Demands {
            settings: &method.settings,
            passes: &passes,
            hooks: &hooks,
            filter: filter.as_ref(),
            rating,
            needs,
            final_needs,
            union: self.union,
            lists_early: self.hints > 0,
        });
        let plan = Plan {
            job,
            operands,
            input: self.input,
            method,
            passes,
            route,
            orders_listing,
            context,
            filter,
            listing,
            pictures: self.pictures,
            hooks,
            needs,
            final_needs,
            limit: Some(self.limit).filter(|&limit| limit > 0),
            hints: self.hints,
            union: self.union,
            grids: self.grids,
            hunt,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            threads,
            output: self.output,
            copy_header: self.copy_header,
            progress: !self.no_progress,
            low_priority: self.low_priority,
            wait: self.wait,
            traps: Vec::new(),
        };
        Ok(Plan { traps: traps::find(&plan, &typed).chain(overruled).collect(), ..plan })
    }

    fn format_or<'a>(&'a self, letter: u8, default: &'a str) -> &'a [u8] {
        self.format(letter).unwrap_or(default.as_bytes())
    }

    /// The order of `-M`, or of a bare `-M` if none is given.
    fn backdoor_order(&self, main: &Order) -> Built<Order> {
        let text = self.backdoor_order.as_deref().filter(|&text| text != "-").unwrap_or_default();
        Order::for_backdoors(text, main).map_err(|error| UsageError::of("-M", error))
    }

    fn orders_listing(&self, order: &Order, backdoor_order: &Order) -> String {
        let typed = self.backdoor_order.as_deref().filter(|text| !matches!(*text, "" | "-"));
        let lines = [
            ("solve", self.orders.passes()[0].order.clone(), order.text()),
            ("quick", order.quick_text(), order.quick_text()),
            ("magic", typed.unwrap_or("FNBTHW").into(), backdoor_order.text()),
        ];
        lines
            .map(|(name, typed, text)| format!("constraint order {name} : {typed} : {text}\n"))
            .concat()
    }

    fn context(&self, passes: &Passes, backdoor_order: &Order, scope: &Scope) -> Built<Context> {
        let rating = self.rating.as_deref().unwrap_or(DEFAULT_RATING.as_bytes());
        Ok(Context {
            rating: Expr::parse(rating, scope).map_err(|error| UsageError::of("-R", error))?,
            notation: Notation::new(|letter| self.format(letter))
                .map_err(|error| UsageError::of("-F", error))?,
            time_format: self.format_or(b't', "%Y-%m-%d+%H:%M:%S").into(),
            exemplar_weights: self.format_or(b'w', "/").into(),
            exemplar_characters: self
                .format(b'y')
                .unwrap_or(&self.input.exemplar_characters)
                .into(),
            first_pass: passes.first_text(),
            solving_orders: passes.text(),
            backdoor_order: backdoor_order.text(),
            width: self.width.unwrap_or(DEFAULT_WIDTH),
            similarity: self.distances.is_some_and(|comparison| comparison.similarity),
            key_limit: self.key_limit,
        })
    }

    fn listing(&self, job: &Job, scope: &Scope) -> Built<Listing> {
        if let Some(listing) = self.walkthrough_listing()? {
            return Ok(listing);
        }
        if let Some(listing) = self.table_listing(job, scope)? {
            return Ok(listing);
        }
        let default = match job {
            Job::Pairs(comparison) if !comparison.finds_permutation => {
                self.format_or(b'C', DEFAULT_COMPARISON)
            }
            _ => DEFAULT_FORMAT.as_bytes(),
        };
        let format = Format::parse(self.format(b's').unwrap_or(default), scope);
        let format = format.map_err(|error| UsageError::of("-f", error))?;
        Ok(if self.silent { Listing::Nothing } else { Listing::Format(format) })
    }

    fn hooks(&self, job: &Job, scope: &Scope) -> Built<Hooks> {
        let mut hooks = Hooks::default();
        for (hook, letter, default) in Hook::ALL {
            let format = Format::parse(self.format_or(letter, default), scope);
            let format = format
                .map_err(|error| UsageError::of(&format!("-F{}", char::from(letter)), error))?;
            // The default of `-Fc` needs the state of the run, which would slow every other job.
            let can_run = hook != Hook::Classified
                || matches!(job, Job::Generate(generator) if generator.classifies());
            if can_run {
                hooks.set(hook, format);
            }
        }
        Ok(hooks)
    }

    fn settings(&self, job: &Job, filter: Option<&Expr>, needs: Needs) -> Settings {
        let mut settings = self.settings.clone();
        if let Job::Generate(generator) = job {
            if generator.starts_from_grids() {
                (settings.all, settings.unique) = (false, true);
            }
            if generator.hides_trace() {
                settings.verbosity = 0;
            }
        }
        settings.unique |= settings.all
            || self.dialect.is_some()
            || self.summary
            || self.walkthrough_option().is_some()
            || filter.is_some_and(|filter| filter.names_valid);
        settings.breadth_first &= !settings.all;
        settings.numbered |= self.flags.batch || settings.incremental;
        settings.keep_log = needs.has(Needs::LOG);
        settings.listed_depth =
            u32::try_from(self.hints).ok().filter(|&level| level > 1).map(|level| level - 1);
        settings
    }
}

fn fresh_seed() -> u64 {
    let now = std::time::UNIX_EPOCH.elapsed().unwrap_or_default();
    (now.as_nanos() as u64 ^ u64::from(std::process::id()) << 40).max(1)
}
