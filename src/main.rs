fn main() -> std::process::ExitCode {
    sowflip::run()
}
