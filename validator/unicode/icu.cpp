#include "validator/unicode/icu.h"

#include <dlfcn.h>

#include <string>

#include "validator/base/error.h"

namespace semproof::unicode {
namespace {

constexpr const char* kLibrary = "libicuuc.so." U_ICU_VERSION_SHORT;

[[noreturn]] void report_missing(const std::string& what) {
  throw NotMeasured({}, "cannot load " + what + ", which holds Unicode's character tables",
                    "install ICU (Debian: libicu" U_ICU_VERSION_SHORT ")");
}

template <typename Function>
void bind(void* library, const std::string& name, Function& function) {
  void* symbol = dlsym(library, (name + "_" U_ICU_VERSION_SHORT).c_str());
  if (symbol == nullptr) {
    // Some systems build ICU without the version in its names.
    symbol = dlsym(library, name.c_str());
  }
  if (symbol == nullptr) {
    report_missing(name + " from " + kLibrary);
  }
  function = reinterpret_cast<Function>(symbol);
}

Icu load() {
  void* library = dlopen(kLibrary, RTLD_LAZY | RTLD_LOCAL);
  if (library == nullptr) {
    report_missing(kLibrary);
  }
  Icu functions{};
  bind(library, "u_getIntPropertyValue", functions.property_value);
  bind(library, "u_getPropertyEnum", functions.find_property);
  bind(library, "u_getPropertyName", functions.property_name);
  bind(library, "u_getPropertyValueEnum", functions.find_value);
  bind(library, "u_getPropertyValueName", functions.value_name);
  bind(library, "uset_openEmpty", functions.open_set);
  bind(library, "uset_close", functions.close_set);
  bind(library, "uset_applyIntPropertyValue", functions.fill_set);
  bind(library, "uset_getItemCount", functions.count_items);
  bind(library, "uset_getItem", functions.item);
  bind(library, "uidna_openUTS46", functions.open_idna);
  bind(library, "uidna_nameToASCII_UTF8", functions.idna_to_ascii);
  bind(library, "uidna_nameToUnicodeUTF8", functions.idna_to_unicode);
  return functions;
}

}  // namespace

const Icu& icu() {
  static const Icu kFunctions = load();
  return kFunctions;
}

}  // namespace semproof::unicode
