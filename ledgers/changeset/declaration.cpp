#include "ledgers/changeset/declaration.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::changeset {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kDecoration = " \t>-*#`";
constexpr std::array kDirections{Direction{true, false}, Direction{false, true},
                                 Direction{true, true}, Direction{false, false}};
constexpr std::array kKinds{ProtocolKind::kNone, ProtocolKind::kAdded, ProtocolKind::kSemantic,
                            ProtocolKind::kNarrowed};

/// What tells one key's lines from the others'.
struct Grammar {
  std::string_view key;
  /// Whether a line, in lower case and without its decoration, is another spelling of the key.
  bool (*resembles)(std::string_view line);
  /// For a key that is also an everyday word: whether what follows its colon is meant as a value.
  bool (*is_meant)(std::string_view value) = nullptr;
};

struct KeyLine {
  std::string_view value;  ///< What follows the colon.
  bool describing = false;
};

/// Moves past what may stand between a key and its value.
bool consume_colon(std::string_view& text) {
  consume(text, "`");
  consume(text, "**");
  text = trim_start(text, kBlanks);
  return consume(text, ":");
}

std::optional<KeyLine> read_key_line(std::string_view line, std::string_view key) {
  line = trim_start(line, kBlanks);
  consume(line, ">");
  line = trim_start(line, kBlanks);
  if (line.size() > 1 && (line[0] == '-' || line[0] == '*') && kBlanks.find(line[1]) != kNowhere) {
    line = trim_start(line.substr(1), kBlanks);
  }
  consume(line, "**");
  const bool quoted = consume(line, "`");
  if (!consume(line, key)) {
    return std::nullopt;
  }
  const bool quote_is_open = quoted && !line.starts_with('`');
  if (!consume_colon(line)) {
    return std::nullopt;
  }
  bool describing = line.find(key) != kNowhere;
  if (const std::size_t close = line.find('`'); quote_is_open && close != kNowhere) {
    const std::string_view after = trim(line.substr(close + 1));
    describing = describing || (!after.empty() && after != "**");
  }
  return KeyLine{line, describing};
}

bool has_inline_key(std::string_view line, const Grammar& grammar) {
  const std::size_t prose = line.find_first_not_of(kDecoration);
  for (std::size_t at = line.find(grammar.key); at != kNowhere;
       at = line.find(grammar.key, at + 1)) {
    std::string_view rest = line.substr(at + grammar.key.size());
    if (at > prose && consume_colon(rest) && grammar.is_meant == nullptr) {
      return true;
    }
  }
  return false;
}

/// Fills `found`, and gives the value of the deciding line if there is one.
std::optional<std::string_view> find_line(const std::vector<std::string_view>& text,
                                          std::uint32_t first_line, const Grammar& grammar,
                                          Line& found) {
  found.key = grammar.key;
  int best_miss = 0;
  std::uint32_t number = first_line;
  for (const std::string_view line : text) {
    const auto note = [&](Reading reading, std::string_view fault) {
      found = {grammar.key, reading, number, std::string(line), fault};
    };
    const auto miss = [&](int priority, std::string_view fault) {
      if (priority > best_miss) {
        best_miss = priority;
        note(Reading::kNearMiss, fault);
      }
    };
    const std::optional<KeyLine> key_line = read_key_line(line, grammar.key);
    if (key_line && (grammar.is_meant == nullptr || grammar.is_meant(key_line->value))) {
      if (!key_line->describing) {
        note(Reading::kDeclared, {});
        return key_line->value;
      }
      miss(3, "it describes the line instead of being it");
    } else if (has_inline_key(line, grammar)) {
      miss(2, "the key does not start the line");
    } else if (grammar.resembles(to_lower_ascii(trim_start(line, kDecoration)))) {
      miss(1, "the key is spelt or decorated differently");
    }
    ++number;
  }
  return std::nullopt;
}

std::string_view start_of_token(std::string_view value) {
  value = trim_start(value, kBlanks);
  consume(value, "**");
  consume(value, "`");
  return trim_start(value, kBlanks);
}

/// A word that a `|` follows is one of a template's choices, not an answer.
bool consume_word(std::string_view& text, std::string_view word) {
  std::string_view rest = text;
  if (!consume(rest, word) || (!rest.empty() && is_word_character(rest.front())) ||
      trim_start(rest, kBlanks).starts_with('|')) {
    return false;
  }
  text = rest;
  return true;
}

bool starts_with_a_direction(std::string_view text) {
  const std::string word = to_lower_ascii(text.substr(0, text.find_first_of(" \t)")));
  return word.find("widen") != kNowhere || word.find("narrow") != kNowhere;
}

void refuse(Line& line, std::string_view fault) {
  line.reading = Reading::kMalformed;
  line.fault = fault;
}

void read_clause(std::string_view value, DirectionLine& line) {
  value = start_of_token(value);
  const bool yes = consume_word(value, "yes");
  if (!yes && !consume_word(value, "no")) {
    refuse(line, "its value must be `yes` or `no`, in lower case");
    return;
  }
  consume(value, "`");
  consume(value, "**");
  value = trim_start(value, kBlanks);
  const std::string_view bracket = consume(value, "(") ? trim_start(value, kBlanks) : "";
  std::string_view rest = bracket;
  if (consume_word(rest, "narrowing")) {
    line.direction = {yes, true};
  } else if (consume_word(rest, "widening")) {
    line.direction = {yes, false};
    if (!yes) {
      refuse(line, "`no` contradicts `(widening)`");
    }
  } else if (starts_with_a_direction(bracket)) {
    refuse(line, "its bracket must start with exactly `widening` or `narrowing`");
  } else {
    line.direction = {yes, false};
  }
}

void read_contract(std::string_view value, DirectionLine& line) {
  value = start_of_token(value);
  for (const Direction direction : kDirections) {
    if (consume_word(value, to_string(direction))) {
      line.direction = direction;
      return;
    }
  }
  refuse(line, "its value must be `widening`, `narrowing`, `both` or `none`");
}

void read_protocol(std::string_view value, ProtocolLine& line) {
  value = start_of_token(value);
  for (const ProtocolKind kind : kKinds) {
    if (consume_word(value, to_string(kind))) {
      line.kind = kind;
      return;
    }
  }
  refuse(line, "its value must be `added`, `narrowed`, `semantic` or `none`");
}

/// "Both sides now agree" and "Narrowly scoped" are prose; a lone "Both" or "narrowed" is a slip.
bool is_contract_value(std::string_view value) {
  value = start_of_token(value);
  const std::string lower = to_lower_ascii(trim(value, " \t.*`"));
  const bool is_one_word = lower.find_first_of(kBlanks) == kNowhere;
  if ((is_one_word || lower.find('|') != kNowhere) && starts_with_a_direction(lower)) {
    return true;
  }
  return std::ranges::any_of(kDirections, [&](Direction direction) {
    return lower == to_string(direction) || consume_word(value, to_string(direction));
  });
}

bool resembles_contract(std::string_view line) {
  return consume(line, "contract") && consume_colon(line) && words(line).size() == 1 &&
         is_contract_value(line);
}

bool resembles_clause(std::string_view line) {
  if (!consume(line, "clause")) {
    return false;
  }
  line = trim_start(line, " \t-");
  return line.starts_with("②") || line.starts_with('2') || line.starts_with("two");
}

bool resembles_protocol(std::string_view line) {
  return consume(line, "metadata") && trim_start(line, " \t_-").starts_with("protocol");
}

}  // namespace

std::optional<Direction> Declarations::direction() const {
  if (!contract.declared() && !clause.declared()) {
    return std::nullopt;
  }
  Direction both = contract.direction;
  return both |= clause.direction;
}

Declarations read_declarations(std::string_view text, std::uint32_t first_line) {
  const std::vector<std::string_view> all = split_lines(text);
  Declarations found;
  if (const auto value = find_line(
          all, first_line, {kContractKey, resembles_contract, is_contract_value}, found.contract)) {
    read_contract(*value, found.contract);
  }
  if (const auto value = find_line(all, first_line, {kClauseKey, resembles_clause}, found.clause)) {
    read_clause(*value, found.clause);
  }
  if (const auto value =
          find_line(all, first_line, {kProtocolKey, resembles_protocol}, found.protocol)) {
    read_protocol(*value, found.protocol);
  }
  return found;
}

std::string contract_line(Direction direction) {
  return fmt::format("{}: {}", kContractKey, to_string(direction));
}

std::string clause_line(Direction direction) {
  const std::string_view arm = direction.narrows  ? " (narrowing)"
                               : direction.widens ? " (widening)"
                                                  : "";
  return fmt::format("{}: {}{}", kClauseKey, direction.widens ? "yes" : "no", arm);
}

std::string protocol_line(ProtocolKind kind) {
  return fmt::format("{}: {}", kProtocolKey, to_string(kind));
}

std::string_view to_string(Reading reading) {
  constexpr std::array kWords{"absent", "near-miss", "malformed", "declared"};
  return kWords.at(static_cast<std::size_t>(reading));
}

std::string_view to_string(ProtocolKind kind) {
  constexpr std::array kWords{"none", "added", "semantic", "narrowed"};
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view to_string(Direction direction) {
  if (direction.widens) {
    return direction.narrows ? "both" : "widening";
  }
  return direction.narrows ? "narrowing" : "none";
}

}  // namespace semproof::changeset
