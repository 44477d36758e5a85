#pragma once

#include "validator/finding/rule.h"

namespace semproof::contracts {

extern const Rule kNameAdded;
extern const Rule kNameRemoved;
extern const Rule kKeyRetired;
extern const Rule kValueOfNameChanged;

}  // namespace semproof::contracts
