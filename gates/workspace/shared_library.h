#pragma once

#include <initializer_list>
#include <string>

namespace semproof {

/// A system library that is loaded when first needed, so that other commands start without it. It
/// stays loaded until the program ends.
class SharedLibrary {
 public:
  /// Loads the first of `file_names` that exists. Otherwise throws `NotMeasured`, with the advice
  /// to install the Debian `package`.
  SharedLibrary(std::initializer_list<const char*> file_names, std::string package);

  /// Use as `function<decltype(curl_easy_init)>("curl_easy_init")`. Throws `NotMeasured` if absent.
  template <typename Function>
  [[nodiscard]] Function* function(const char* name) const {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast): POSIX defines this cast.
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  [[nodiscard]] void* address_of(const char* name) const;

  void* handle_ = nullptr;
  std::string package_;
};

}  // namespace semproof

/// Declares a member that has the name and the type of one of a SharedLibrary's functions.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define SEMPROOF_IMPORT(library, name) \
  decltype(&::name) name = (library).function<decltype(::name)>(#name)
// NOLINTEND(bugprone-macro-parentheses)
