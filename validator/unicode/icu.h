#pragma once

#define U_SHOW_CPLUSPLUS_API 0
#include <unicode/uchar.h>
#include <unicode/uidna.h>
#include <unicode/uscript.h>
#include <unicode/uset.h>

namespace semproof::unicode {

/// The functions of ICU that this library calls.
struct Icu {
  decltype(&u_getIntPropertyValue) property_value;
  decltype(&u_getPropertyEnum) find_property;
  decltype(&u_getPropertyName) property_name;
  decltype(&u_getPropertyValueEnum) find_value;
  decltype(&u_getPropertyValueName) value_name;
  decltype(&uset_openEmpty) open_set;
  decltype(&uset_close) close_set;
  decltype(&uset_applyIntPropertyValue) fill_set;
  decltype(&uset_getItemCount) count_items;
  decltype(&uset_getItem) item;
  decltype(&uidna_openUTS46) open_idna;
  decltype(&uidna_nameToASCII_UTF8) idna_to_ascii;
  decltype(&uidna_nameToUnicodeUTF8) idna_to_unicode;
};

/// Loads ICU on the first call: linking it would slow the start of every run, and few need it.
/// Throws NotMeasured if it is not installed.
const Icu& icu();

}  // namespace semproof::unicode
