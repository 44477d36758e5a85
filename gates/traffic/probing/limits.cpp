// A size is a whole number of steps: characters, rows, ones or hundredths. The search goes out from
// the seed's own size until a build refuses, and then halves the gap. Limits are mostly round, so
// it asks about a round size and its neighbour first, and finds 500 in a few requests. Each answer
// counts for both builds, so the second limit is free when it is the first.

#include "gates/traffic/probing/limits.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cmath>

#include "gates/traffic/probing/variations.h"
#include "validator/base/sequence.h"
#include "validator/base/text.h"
#include "validator/base/utf8.h"

namespace semproof::probing {
namespace {

using Scale = Limit::Scale;
using Size = std::int64_t;

constexpr Size kHundredths = 100;
constexpr Size kLargestNumber = 4'000'000'001;
constexpr Size kLongestInUrl = 2001;
constexpr Size kLongestText = 20'001;
constexpr Size kLongestList = 1001;

/// The number with the most trailing zeros in the middle half of the gap.
Size roundest_between(Size low, Size high) {
  const Size margin = std::max<Size>((high - low) / 4, 1);
  for (Size unit = 1'000'000'000; unit > 1; unit /= 10) {
    for (const Size step : {unit, unit / 2}) {
      const Size candidate = (low + ((high - low) / 2)) / step * step;
      for (const Size each : {candidate, candidate + step, candidate - step}) {
        if (each >= low + margin && each <= high - margin) {
          return each;
        }
      }
    }
  }
  return low + ((high - low) / 2);
}

bool is_round(Size size) {
  const auto magnitude = static_cast<std::uint64_t>(std::abs(size));
  return magnitude % 10 == 0 || std::has_single_bit(magnitude) ||
         std::has_single_bit(magnitude + 1);
}

std::string of_length(const std::string& text, Size length) {
  const auto wanted = static_cast<std::size_t>(length);
  const std::size_t count = count_code_points(text);
  const std::size_t at = std::min(text.find('@'), text.size());
  if (wanted >= count) {
    const char filler = at == 0 || !is_ascii(text) ? 'x' : text[at - 1];
    return text.substr(0, at) + std::string(wanted - count, filler) + text.substr(at);
  }
  // The end is kept, since that is where a unique text differs.
  return text.substr(utf8_prefix(text, count - wanted).size());
}

class Search {
 public:
  Search(std::size_t seed, const Field& field, Scale scale, Runner& runner, Logbook& logbook)
      : seed_(seed),
        field_(field),
        scale_(scale),
        unit_(scale == Scale::kValue && field.takes_fractions ? kHundredths : 1),
        runner_(runner),
        logbook_(logbook) {}

  void run() {
    const Size own = scale_ == Scale::kValue
                         ? size_of(field_.value.as_number())
                         : static_cast<Size>(scale_ == Scale::kCount
                                                 ? field_.value.items().size()
                                                 : count_code_points(field_.value.as_string()));
    if (const Outcome* outcome = ask(own);
        outcome == nullptr || !outcome->accepts[0] || !outcome->accepts[1]) {
      return;
    }
    for (const Size direction : {-1, 1}) {
      const std::array<std::optional<Size>, 2> limits{edge(0, own, direction),
                                                      edge(1, own, direction)};
      if (is_cut_short_) {
        break;
      }
      if (limits[0] != limits[1]) {
        report(limits, direction);
      }
      if (direction > 0 && scale_ == Scale::kValue) {
        try_thresholds(
            std::min(limits[0].value_or(kLargestNumber), limits[1].value_or(kLargestNumber)));
      }
      if (direction > 0 && scale_ == Scale::kLength && limits[0] && limits[0] == limits[1]) {
        try_wide_characters(*limits[0]);
      }
    }
  }

  /// A size that only one build took, and that no moved limit explains, is a finding of its own.
  void release_unexplained() {
    for (const auto& [size, outcome] : outcomes_) {
      if (outcome.suspect && !has_reported_) {
        logbook_.suspect(key_of(*outcome.suspect), *outcome.suspect);
      }
    }
  }

 private:
  struct Outcome {
    std::array<bool, 2> accepts{};  ///< The old build, and the new one.
    std::optional<Suspect> suspect{};
  };

  [[nodiscard]] Size size_of(const Number& number) const {
    const double most = static_cast<double>(kLargestNumber) * kHundredths;
    return std::llround(std::clamp(number.to_double() * static_cast<double>(unit_), -most, most));
  }

  [[nodiscard]] Number number_of(Size size) const {
    return Number(size) * Number::power_of_ten(unit_ == 1 ? 0 : -2);
  }

  [[nodiscard]] std::string key_of(const Suspect& suspect) const {
    return fmt::format("{}\n{}\n{}", cause_of(suspect.difference), suspect.last().route,
                       field_.label());
  }

  const Outcome* ask(Size size) {
    if (const auto known = outcomes_.find(size); known != outcomes_.end()) {
      return &known->second;
    }
    Act act = runner_.act_of(seed_);
    const Value value =
        scale_ == Scale::kValue ? Value::number(number_of(size))
        : scale_ == Scale::kCount
            ? rows_like(field_, static_cast<std::size_t>(size), runner_.seeds[seed_], runner_)
            : Value::string(of_length(traffic::text_of(current_value(act.step, field_)), size));
    act.step = with(std::move(act.step), field_, value);
    const std::string what =
        scale_ == Scale::kValue ? "as " + number_of(size).to_string()
                                : "with " + counted(static_cast<std::size_t>(size),
                                                    scale_ == Scale::kCount ? "item" : "character");
    std::optional<Result> result =
        runner_.run({.occasion = {.label = ticked(field_.label()) + " " + what,
                                  .aspect = field_.label(),
                                  .withholds_acceptance = true},
                     .acts = {std::move(act)},
                     .reads = Trial::Reads::kThing});
    if (!result) {
      is_cut_short_ = true;
      return nullptr;
    }
    return &(outcomes_[size] = {{result->answers.old_accepts, result->answers.new_accepts},
                                std::move(result->withheld)});
  }

  /// The sizes to go out to, with the two on either side of the document's limit.
  [[nodiscard]] std::vector<Size> rungs(Size own, Size direction) const {
    std::vector<Size> rungs;
    Size top = kLargestNumber * unit_;
    if (scale_ == Scale::kValue) {
      for (const Size size :
           direction > 0 ? std::vector<Size>{10, 100, 1000, 100'000, 10'000'000, kLargestNumber - 1}
                         : std::vector<Size>{1, 0, -1000, -10'000'000}) {
        rungs.push_back((size * unit_) + direction);
      }
    } else {
      const Size longest = field_.place == Field::Place::kBody ? kLongestText : kLongestInUrl;
      top = scale_ == Scale::kCount ? kLongestList : longest;
      rungs = direction > 0 ? std::vector<Size>{11, 101, 1001, top} : std::vector<Size>{1, 0};
    }
    if (const std::optional<Number>& stated = direction > 0 ? field_.most : field_.least) {
      // Below the stated limit one size tells as much as many.
      const Size limit = size_of(*stated);
      std::erase_if(rungs, [&](Size size) {
        return size * direction < limit * direction && std::abs(limit) <= top;
      });
      append(rungs, std::array{limit, limit + direction});
    }
    std::erase_if(rungs, [&](Size size) {
      return size * direction <= own * direction || std::abs(size) > top ||
             (scale_ != Scale::kValue && size < 0);
    });
    std::sort(rungs.begin(), rungs.end(),
              [&](Size left, Size right) { return left * direction < right * direction; });
    return rungs;
  }

  /// The last size that a build accepts; nothing if it accepts every rung.
  std::optional<Size> edge(std::size_t build, Size own, Size direction) {
    const auto accepts = [&](Size size) {
      const Outcome* outcome = ask(size);
      return outcome != nullptr && outcome->accepts.at(build);
    };
    Size good = own;
    std::optional<Size> bad;
    for (const Size rung : rungs(own, direction)) {
      if (!accepts(rung)) {
        bad = rung;
        break;
      }
      good = rung;
    }
    while (bad && std::abs(*bad - good) > 1 && !is_cut_short_) {
      Size next = roundest_between(std::min(good, *bad), std::max(good, *bad));
      if ((*bad - direction) % (10 * unit_) == 0 && (*bad - direction) != good) {
        next = *bad - direction;
      } else if (good != own && is_round(good)) {
        next = good + direction;
      }
      (accepts(next) ? good : *bad) = next;
    }
    return bad ? std::optional(good) : std::nullopt;
  }

  void report(const std::array<std::optional<Size>, 2>& limits, Size direction) {
    const bool old_is_nearer =
        limits[0] && (!limits[1] || *limits[0] * direction < *limits[1] * direction);
    const Outcome* beyond = ask(*limits.at(old_is_nearer ? 0 : 1) + direction);
    if (beyond == nullptr || !beyond->suspect) {
      return;
    }
    const auto number = [&](const std::optional<Size>& size) {
      return size ? std::optional(number_of(*size)) : std::nullopt;
    };
    Suspect suspect = *beyond->suspect;
    suspect.limit =
        Limit{field_.label(), scale_, direction > 0, number(limits[0]), number(limits[1])};
    logbook_.suspect(key_of(suspect) + (direction > 0 ? "\nmost" : "\nleast"), suspect);
    has_reported_ = true;
  }

  /// Between the limits a server may change its ways, as by a discount from ten pieces on.
  void try_thresholds(Size most) {
    for (const Size size : {1, 2, 5, 10, 20, 50, 100, 500}) {
      if (size * unit_ <= most) {
        ask(size * unit_);
      }
    }
  }

  /// A limit that stays may count bytes or UTF-16 units where it counted characters.
  void try_wide_characters(Size most) {
    for (const std::string_view wide : {"é", "😀"}) {
      Act act = runner_.act_of(seed_);
      const std::string text = traffic::text_of(current_value(act.step, field_));
      act.step = with(std::move(act.step), field_,
                      Value::string(std::string(wide) + of_length(text, most - 1)));
      runner_.run(
          {.occasion = {fmt::format("{} with {}, of which one is {}", ticked(field_.label()),
                                    counted(static_cast<std::size_t>(most), "character"), wide),
                        field_.label()},
           .acts = {std::move(act)},
           .reads = Trial::Reads::kNone});
    }
  }

  std::size_t seed_;
  const Field& field_;
  Scale scale_;
  Size unit_;
  Runner& runner_;
  Logbook& logbook_;
  std::map<Size, Outcome> outcomes_;
  bool is_cut_short_ = false;
  bool has_reported_ = false;
};

}  // namespace

std::optional<Scale> scale_of(const Field& field) {
  if (field.value.is_array()) {
    return field.value.items().empty() ? std::nullopt : std::optional(Scale::kCount);
  }
  if (field.is_closed || field.is_reference ||
      (field.place == Field::Place::kPath && !field.value.is_number())) {
    return std::nullopt;
  }
  if (field.value.is_number()) {
    return Scale::kValue;
  }
  return field.value.is_string() ? std::optional(Scale::kLength) : std::nullopt;
}

void find_limits(std::size_t seed, const Field& field, Runner& runner, Logbook& logbook) {
  if (const std::optional<Scale> scale = scale_of(field)) {
    Search search(seed, field, *scale, runner, logbook);
    search.run();
    search.release_unexplained();
  }
}

}  // namespace semproof::probing
