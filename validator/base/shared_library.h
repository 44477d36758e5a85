#pragma once

#include <initializer_list>
#include <string>

namespace semproof {

/// A system library that is loaded when first needed, so that other commands start without it. It
/// stays loaded until the program ends. The self-contained program has these libraries linked in
/// instead (SEMPROOF_LINKED_IN), and loads nothing.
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

/// The name of a function's symbol. Some libraries rename theirs with macros: ICU's `uset_close` is
/// the symbol `uset_close_72`.
#define SEMPROOF_SYMBOL(name) SEMPROOF_SYMBOL_TEXT(name)
#define SEMPROOF_SYMBOL_TEXT(name) #name

/// One of a SharedLibrary's functions, with the type that its header declares.
#ifdef SEMPROOF_LINKED_IN
#define SEMPROOF_FUNCTION(library, name) (&::name)
#else
#define SEMPROOF_FUNCTION(library, name) (library).function<decltype(::name)>(SEMPROOF_SYMBOL(name))
#endif

/// Declares a member that has the name and the type of one of a SharedLibrary's functions.
// NOLINTBEGIN(bugprone-macro-parentheses): `name` is being declared.
#define SEMPROOF_IMPORT(library, name) decltype(&::name) name = SEMPROOF_FUNCTION(library, name)
// NOLINTEND(bugprone-macro-parentheses)
