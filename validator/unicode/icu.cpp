#include "validator/unicode/icu.h"

#include "validator/base/shared_library.h"

namespace semproof::unicode {

const Icu& icu() {
  static const SharedLibrary kLibrary(
      {"libicuuc.so." U_ICU_VERSION_SHORT, "libicuuc." U_ICU_VERSION_SHORT ".dylib"},
      "libicu" U_ICU_VERSION_SHORT);
  static const Icu kFunctions{
      .property_value = SEMPROOF_FUNCTION(kLibrary, u_getIntPropertyValue),
      .find_property = SEMPROOF_FUNCTION(kLibrary, u_getPropertyEnum),
      .property_name = SEMPROOF_FUNCTION(kLibrary, u_getPropertyName),
      .find_value = SEMPROOF_FUNCTION(kLibrary, u_getPropertyValueEnum),
      .value_name = SEMPROOF_FUNCTION(kLibrary, u_getPropertyValueName),
      .open_set = SEMPROOF_FUNCTION(kLibrary, uset_openEmpty),
      .close_set = SEMPROOF_FUNCTION(kLibrary, uset_close),
      .fill_set = SEMPROOF_FUNCTION(kLibrary, uset_applyIntPropertyValue),
      .count_items = SEMPROOF_FUNCTION(kLibrary, uset_getItemCount),
      .item = SEMPROOF_FUNCTION(kLibrary, uset_getItem),
      .open_idna = SEMPROOF_FUNCTION(kLibrary, uidna_openUTS46),
      .idna_to_ascii = SEMPROOF_FUNCTION(kLibrary, uidna_nameToASCII_UTF8),
      .idna_to_unicode = SEMPROOF_FUNCTION(kLibrary, uidna_nameToUnicodeUTF8),
  };
  return kFunctions;
}

}  // namespace semproof::unicode
