// example-server FILE: answers every request on $PORT with that file, until it is stopped.

#include <unistd.h>

#include <cstdlib>

#include "tests/support/loopback.h"
#include "tests/support/sandbox.h"

int main(int count, char** arguments) {
  using namespace semproof::testing;
  const char* port = std::getenv("PORT");
  if (count != 2 || port == nullptr) {
    return 2;
  }
  const Loopback server(
      [body = slurp(arguments[1])](const std::string&) { return http_response(200, body); },
      std::stoi(port));
  return pause();
}
