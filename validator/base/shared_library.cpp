#include "validator/base/shared_library.h"

#include <dlfcn.h>

#include <utility>

#include "validator/base/error.h"

namespace semproof {
namespace {

#ifdef SEMPROOF_LINKED_IN
constexpr bool kIsLinkedIn = true;
#else
constexpr bool kIsLinkedIn = false;
#endif

}  // namespace

SharedLibrary::SharedLibrary(std::initializer_list<const char*> file_names, std::string package)
    : package_(std::move(package)) {
  if (kIsLinkedIn) {
    return;
  }
  for (const char* name : file_names) {
    handle_ = dlopen(name, RTLD_LAZY | RTLD_LOCAL);
    if (handle_ != nullptr) {
      return;
    }
  }
  throw NotMeasured({}, std::string("cannot load the library ") + *file_names.begin(),
                    "Install it (Debian: " + package_ + ").");
}

void* SharedLibrary::address_of(const char* name) const {
  void* address = dlsym(handle_, name);
  if (address == nullptr) {
    throw NotMeasured({}, std::string("the installed library has no function ") + name,
                      "Install a newer one (Debian: " + package_ + ").");
  }
  return address;
}

}  // namespace semproof
