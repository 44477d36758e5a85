#include "gates/config/setting.h"

#include "validator/base/error.h"
#include "validator/base/sequence.h"
#include "validator/document/number.h"

namespace semproof {

std::vector<Setting> Setting::items() const {
  if (value_->is_string()) {
    return {*this};
  }
  return mapped(value_->items(), [this](const Value& item) { return Setting(*config_, item); });
}

std::optional<std::string> Setting::optional_text() const {
  return is_set() ? std::optional(text()) : std::nullopt;
}

bool Setting::flag(bool fallback) const { return is_set() ? value_->as_boolean() : fallback; }

double Setting::seconds(double fallback) const {
  return is_set() ? value_->as_number().to_double() : fallback;
}

std::optional<std::string> Setting::path() const {
  return is_set() ? std::optional(config_->resolve(text())) : std::nullopt;
}

std::vector<std::string> Setting::paths() const {
  return mapped(texts(), [this](const std::string& path) { return config_->resolve(path); });
}

Glob Setting::glob(std::string_view pattern) const {
  try {
    return Glob(pattern);
  } catch (const InputError& error) {
    throw InputError(location(), error.cause(), error.remedy());
  }
}

std::vector<Glob> Setting::globs() const {
  return mapped(items(), [](const Setting& item) { return item.glob(item.text()); });
}

PathRules Setting::path_rules() const {
  PathRules rules{.folder = config_->folder()};
  for (const Setting& item : items()) {
    const std::string pattern = item.text();
    const bool excludes = pattern.starts_with('!');
    rules.entries.push_back({item.glob(pattern.substr(excludes ? 1 : 0)), excludes});
  }
  return rules;
}

}  // namespace semproof
