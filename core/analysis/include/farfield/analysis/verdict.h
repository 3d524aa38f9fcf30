#pragma once

#include "farfield/loading/chunk_source.h"
#include "farfield/scenario/scenario.h"
#include "farfield/simulation/work.h"

#include <iosfwd>

// Whether a world streams, on every profile, for every player and with every setting of its switches.
namespace farfield {

enum class CheckKind : std::uint8_t { content, memory, holes, frames, scenario };

/// `proved` rests on a bound, and `tested` on a search that found no way to break it.
enum class CheckResult : std::uint8_t { proved, tested, failed };

struct Check {
    /// Empty for a world without profiles, and for `content`.
    std::string profile;
    /// The player's name, or for `scenario` and `content` the file's.
    std::string subject;
    CheckKind kind = CheckKind::content;
    CheckResult result = CheckResult::failed;
    /// What broke, or what was tried.
    std::string message;
    /// In bytes or seconds: the worst that was found, or the bound that proves it.
    std::optional<double> value{};
    std::optional<double> limit{};
    std::optional<Vec3> position{};
    /// Breaks one of its limits when it runs on the profile.
    std::optional<Scenario> witness{};
};

struct Verdict {
    std::vector<Check> checks;
    /// A sentence for each figure that neither the world nor the request gave.
    std::vector<std::string> assumed{};

    bool passed() const;
};

struct VerifyRequest {
    struct File {
        std::string name;
        Scenario scenario;
    };

    /// Leave it empty for all of the world's.
    std::vector<std::string> profiles{};
    /// For the profiles that have none.
    std::optional<Storage> storage{};
    /// They must be valid for the world, and have their traces loaded.
    std::vector<File> scenarios{};
};

/// Makes every check but `content`. The world must have no errors. The result is the same on any number of cores.
Result<Verdict> verify(const World& world, const Sources& sources, const VerifyRequest& request, Work& work);

std::string_view nameOf(CheckKind kind);
/// A witness as the text of a scenario file.
std::string witnessText(const Scenario& witness);
/// Writes the `farfield-verdict/1` format.
void writeJson(const Verdict& verdict, std::ostream& out);
void writeText(const Verdict& verdict, std::ostream& out);

} // namespace farfield
