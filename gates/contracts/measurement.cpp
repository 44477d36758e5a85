#include "gates/contracts/measurement.h"

#include "validator/base/hash.h"
#include "validator/base/sequence.h"

namespace semproof::contracts {

bool Options::takes(std::string_view subject) const { return shard.takes(hash_bytes(subject)); }

Unread unread_for(std::string file, const Error& error) {
  Location location = error.location().file.empty() ? Location{file} : error.location();
  return {.file = std::move(file),
          .location = std::move(location),
          .cause = error.cause(),
          .remedy = error.remedy(),
          .hindrance = dynamic_cast<const InputError*>(&error) != nullptr ? Hindrance::kMalformed
                                                                          : Hindrance::kOutOfSight};
}

Change Measurement::change() const {
  Change total;
  for (const Subject& subject : subjects) {
    total.absorb(subject.change.value_or(Change{}));
  }
  return total;
}

void Measurement::attribute_to(std::string_view kind) {
  for (Subject& subject : subjects) {
    subject.kind = kind;
  }
  for (Reading& reading : readings) {
    reading.kind = kind;
  }
  for (Unread& each : unread) {
    each.kind = kind;
  }
}

void Measurement::append(Measurement other) {
  semproof::append(subjects, std::move(other.subjects));
  semproof::append(findings, std::move(other.findings));
  semproof::append(readings, std::move(other.readings));
  semproof::append(unread, std::move(other.unread));
  semproof::append(skipped, std::move(other.skipped));
  authorable.merge(other.authorable);
  pieces.merge(other.pieces);
  semproof::append(versions, std::move(other.versions));
  semproof::append(notes, std::move(other.notes));
}

}  // namespace semproof::contracts
