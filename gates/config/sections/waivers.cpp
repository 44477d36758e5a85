#include "gates/config/sections/waivers.h"

#include "gates/config/setting.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"

namespace semproof {

namespace {

WaiverEntry read_entry(const Setting& entry) {
  WaiverEntry waiver{
      .fingerprint = entry["fingerprint"].text(),
      .reason = entry["reason"].text(),
      .expires = Date::parse(entry["expires"].text()),
      .promise = entry["promise"].text(),
      .is_for_another_command = entry["command"].is_set() && entry["command"].text() != "check",
      .location = entry.location()};
  if (!waiver.promise.empty() && !contains(waiver.promise, "://")) {
    waiver.promise_file =
        entry.config().resolve(waiver.promise.substr(0, waiver.promise.find('#')));
  }
  return waiver;
}

}  // namespace

WaiverSettings WaiverSettings::read(const Setting& file) {
  return {mapped(file["waivers"].items(), read_entry)};
}

}  // namespace semproof
