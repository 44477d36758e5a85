// semproof-bare-parse FILE: the least that a program must do to read JSON Lines. It reads in pieces
// and parses each line, as `validate` does, but has no schema, no line numbers and no look for
// repeated keys. It links none of the project, so it starts quickly.

#include <fcntl.h>
#include <simdjson.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <string>

int main(int count, char** arguments) {
  constexpr std::size_t kPieceBytes = std::size_t{1} << 18U;
  const int file = count == 2 ? open(arguments[1], O_RDONLY) : -1;
  simdjson::dom::parser parser;
  std::string buffer;
  for (std::size_t held = 0;;) {
    buffer.resize(std::max(buffer.size(), held + kPieceBytes + simdjson::SIMDJSON_PADDING));
    const ssize_t got = read(file, buffer.data() + held, kPieceBytes);
    if (got <= 0) {
      return got == 0 && held == 0 ? 0 : 2;
    }
    std::string_view rest(buffer.data(), held + static_cast<std::size_t>(got));
    for (std::size_t end = rest.find('\n'); end != std::string_view::npos; end = rest.find('\n')) {
      const std::string_view line = rest.substr(0, end);
      if (parser.parse(line.data(), line.size(), false).error() != simdjson::SUCCESS) {
        return 1;
      }
      rest.remove_prefix(end + 1);
    }
    held = rest.size();
    std::memmove(buffer.data(), rest.data(), held);
  }
}
