fn main() -> std::process::ExitCode {
    sudoku::main()
}
