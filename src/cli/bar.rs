//! The progress bar.

use std::time::Duration;

pub(super) use indicatif::ProgressBar;
use indicatif::ProgressStyle;

pub(super) fn start(stage: &str, steps: u64) -> Option<ProgressBar> {
    let template = if steps == 0 {
        "{msg:20} {human_pos}  {elapsed}"
    } else {
        "{msg:20} [{bar:30}] {percent:>3}%  {elapsed}"
    };
    let style = ProgressStyle::with_template(template);
    let style = style.expect("the template is valid").progress_chars("=> ");
    let bar = ProgressBar::new(steps).with_style(style).with_message(stage.to_string());
    // Seldom, so as not to disturb timings.
    bar.enable_steady_tick(Duration::from_secs(1));
    Some(bar)
}
