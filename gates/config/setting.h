#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gates/config/config.h"
#include "gates/config/path_rules.h"
#include "gates/workspace/glob.h"

namespace semproof {

/// A value of semproof.yaml, from which a section reads its settings. The schema has checked its
/// shape already. One that is absent reads as empty, so lookups chain.
class Setting {
 public:
  /// The whole file.
  explicit Setting(const Config& config) : Setting(config, config.document_.root) {}

  [[nodiscard]] Setting operator[](std::string_view key) const {
    return {*config_, (*value_)[key]};
  }
  /// The items of a list. A single string is a list of one.
  [[nodiscard]] std::vector<Setting> items() const;

  [[nodiscard]] bool is_set() const { return !value_->is_null(); }
  [[nodiscard]] Location location() const { return {config_->file(), value_->position(), {}}; }
  [[nodiscard]] const Value& value() const { return *value_; }
  [[nodiscard]] const Config& config() const { return *config_; }

  [[nodiscard]] std::string text() const { return std::string(value_->as_string()); }
  [[nodiscard]] std::optional<std::string> optional_text() const;
  [[nodiscard]] std::vector<std::string> texts() const { return strings_of(*value_); }
  [[nodiscard]] bool flag(bool fallback = false) const;
  [[nodiscard]] double seconds(double fallback) const;

  /// Paths, given like `Config::file`.
  [[nodiscard]] std::optional<std::string> path() const;
  [[nodiscard]] std::vector<std::string> paths() const;

  // Globs start at the file's folder. A malformed one is an `InputError` at this setting.
  [[nodiscard]] Glob glob(std::string_view pattern) const;
  [[nodiscard]] std::vector<Glob> globs() const;
  [[nodiscard]] PathRules path_rules() const;

 private:
  Setting(const Config& config, const Value& value) : config_(&config), value_(&value) {}

  const Config* config_;
  const Value* value_;
};

}  // namespace semproof
