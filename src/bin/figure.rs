fn main() {
    broker_page::start_figure_page();
}
