#pragma once

#include "farfield/analysis/verdict.h"
#include "farfield/loading/chunk_source.h"
#include "farfield/simulation/report.h"
#include "farfield/simulation/work.h"

namespace farfield {

/// Runs a scenario, and returns its limit of that key if that is broken.
std::optional<BrokenLimit> brokenLimit(const World& world, const Scenario& scenario, const Sources& sources,
                                       std::string_view figure, Work& work);

/// Gives a failure up to three changes, as in "look 2 s ahead". Each but the last was seen to make the witness keep the
/// limit. The last is about the content, which cannot be tried.
void addAdvice(Check& check, const TargetPlatform& platform, const Scenario& witness, const Sources& sources,
               const BrokenLimit& broken, Work& work);

} // namespace farfield
