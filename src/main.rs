fn main() {
    broker_page::start();
}
