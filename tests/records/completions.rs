//! `sowflip completions`.

use crate::*;

#[test]
fn each_shell_learns_the_subcommands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = run(&["completions", shell], "").stdout;
        assert!(["review", "convert", "resume"].iter().all(|word| script.contains(word)), "{shell}");
    }
    assert_has(&run(&["completions", "fish"], "").stdout, "-l variant…abapa");
    assert_eq!(run(&["completions", "csh"], "").code, Some(2));
}
