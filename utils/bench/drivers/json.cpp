// json FILE...: parses each file, takes it through CBOR, and prints it again.
#include "driver.h"
#include <nlohmann/json.hpp>

int main(int argc, char **argv) {
  using nlohmann::json;
  for (int i = 1; i < argc; i++) {
    size_t size;
    const char *text = read_file(argv[i], &size);
    json value = json::parse(text, text + size);
    json copy = json::from_cbor(json::to_cbor(value));
    require(copy == value, "round trip");
    std::string printed = copy.dump(2);
    printf("%llx\n", checksum(printed.data(), printed.size()));
  }
}
