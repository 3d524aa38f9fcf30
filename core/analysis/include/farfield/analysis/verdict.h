#pragma once

#include "farfield/analysis/analysis.h"

// Whether a world streams, on every profile, for every player and with every setting of its switches.
namespace farfield {

enum class CheckKind : std::uint8_t { content, memory, holes, frames, scenario };

/// `proved` rests on a bound, and `tested` on a search that found no way to break it.
enum class CheckResult : std::uint8_t { proved, tested, failed };

/// A piece of a failure's advice that is an edit of the world.
struct Fix {
    std::string advice;
    /// Empty if the blueprints stay as they are.
    std::function<void(Blueprint&)> toBlueprints{};
    BudgetChange toBudget{};

    /// A key of the budget is set in the profile if that has its own, and otherwise in the world.
    void applyTo(World& world, std::string_view profile = {}) const;
};

struct Check {
    /// Empty for a world without profiles, and for `content`.
    std::string profile;
    /// The player's name, or for `scenario` and `content` the file's.
    std::string subject;
    CheckKind kind = CheckKind::content;
    CheckResult result = CheckResult::failed;
    /// What was tried; or what broke and where, with `heaviest` and `advice` as sentences.
    std::string message;
    /// In bytes or seconds: the worst that was found, or the bound that proves it.
    std::optional<double> value{};
    std::optional<double> limit{};
    std::optional<Vec3> position{};
    /// Breaks one of its limits when it runs on the profile.
    std::optional<Scenario> witness{};
    /// When in the witness it happens.
    std::optional<Time> time{};
    /// For a failure: the position by its nearest landmark, what weighs most there, and what would help.
    std::string place{};
    std::string heaviest{};
    std::vector<std::string> advice{};
    /// The key of the limit that the witness breaks.
    std::string figure{};
    std::vector<Fix> fixes{};

    bool failed() const { return result == CheckResult::failed; }
};

/// The `content` check of a file, given its first error if it has any.
Check contentCheck(const std::string& file, const std::optional<std::string>& error);

/// The memory map of one player on one profile.
struct VerifiedMap {
    std::string profile;
    std::string player;
    MemoryAnalysis memory;
};

struct Verdict {
    std::vector<Check> checks;
    /// A sentence for each figure that neither the world nor the request gave.
    std::vector<std::string> assumed{};
    /// Empty unless they were asked for.
    std::vector<VerifiedMap> maps{};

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
    /// Above 1, players and scenarios go that many times as fast; and loads take that many times as long.
    double speedFactor = 1;
    double loadTimeFactor = 1;
    bool keepsMaps = false;
    /// Whether failures get their place, what weighs most and advice.
    bool explains = true;
    /// Ends each player's search at its first failure. A verdict that fails then lists only failures.
    bool stopsAtFailure = false;
};

/// A profile, or the world as it is, with all that it leaves open filled in.
struct TargetPlatform {
    Profile profile;
    World world;
    Storage storage;
    Time tick{0};
    /// The world's own, before the profile's range scale.
    std::vector<Blueprint> unscaledBlueprints{};

    /// The world once a fix is made to it. The range scale comes after the fix, and rounds rings up.
    World worldWith(const Fix& fix) const;
    /// With the profile's storage and tick, and with the world's budgets among its limits.
    Scenario held(const Scenario& scenario) const;
};

/// Those that a request names, or else all of the world's.
Result<std::vector<TargetPlatform>> platformsOf(const World& world, const VerifyRequest& request);

/// Makes every check but `content`. The world must have no errors. The result is the same on any number of cores.
Result<Verdict> verify(const World& world, const Sources& sources, const VerifyRequest& request, Work& work);

std::string_view nameOf(CheckKind kind);
std::string_view nameOf(CheckResult result);
/// A witness as the text of a scenario file.
std::string witnessText(const Scenario& witness);
/// Writes the `farfield-verdict/1` format.
void writeJson(const Verdict& verdict, std::ostream& out);
void writeText(const Verdict& verdict, std::ostream& out);
/// "Failed, on modelled storage: 1 failed, 2 tested, 1 proved".
std::string summaryOf(const Verdict& verdict);
/// A check's message with a capital and a full stop.
std::string asSentence(std::string message);

/// How a page starts, by which the next run knows it.
inline constexpr std::string_view htmlHeader = "<!DOCTYPE html><!-- farfield verify -->";
/// One page that needs no other file. The world is null if it has errors.
std::string htmlOf(const Verdict& verdict, const World* world, const std::string& title);

} // namespace farfield
