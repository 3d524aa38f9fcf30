// The Analyse menu.
#include "actions.h"
#include "analysis/comparison_dialog.h"
#include "analysis/live_analysis.h"
#include "app/main_window.h"
#include "common/qt_text.h"
#include "farfield/authoring/project.h"
#include "farfield/world/name_index.h"
#include "farfield/world/profiles.h"
#include "farfield/world/text.h"

namespace farfield {
namespace {

using Findings = ComparisonDialog::Findings;

QString translate(const char* text) {
    return MainWindow::tr(text);
}

/// All the design's scenarios with their traces loaded. If any cannot run, reports that and returns nullopt.
std::optional<std::vector<NamedScenario>> runnableScenarios(MainWindow& window) {
    window.commitInput();
    Workbench& bench = window.bench();
    std::vector<NamedScenario> scenarios;
    for (const ScenarioFile& file : bench.design().scenarios) {
        const Result<Scenario> scenario = bench.runnable(file);
        if (!scenario) {
            bench.reportError(scenario.error());
            return std::nullopt;
        }
        scenarios.push_back({file.name, *scenario});
    }
    if (scenarios.empty()) {
        bench.reportError({"that needs a scenario; draw a route first"});
        return std::nullopt;
    }
    return scenarios;
}

/// One side of a comparison: a world with the chosen profile applied, and that profile as the world has it.
struct Platform {
    Project project;
    Profile profile;
};

/// An empty name is no profile.
Result<Platform> platformOf(Project project, const std::string& profile) {
    const std::optional<int> index = indexOf(project.world.profiles, profile);
    if (!index) {
        return profile.empty() ? Result(Platform{std::move(project)})
                               : Error{"the saved file has no profile " + text::quote(profile)};
    }
    Profile own = project.world.profiles[*index];
    project.world = std::move(*withProfile(std::move(project.world), profile));
    return Platform{std::move(project), std::move(own)};
}

Result<Findings> compareAll(Document saved, const Project& edited, const std::string& profile,
                            const std::vector<NamedScenario>& scenarios, Work& work) {
    const std::optional<Project> project = openProject(saved);
    if (!project) {
        return Error{"the saved file has errors:\n" + saved.errors().message};
    }
    const std::array sides{platformOf(*project, profile), platformOf(edited, profile)};
    if (!sides[0]) {
        return sides[0].error();
    }
    Findings findings{.verdict = project->world == edited.world
                                     ? "The world is the same as the saved file."
                                     : "Each scenario, in the saved file and in the world as it is now."};
    for (const auto& [name, scenario] : scenarios) {
        std::array<Result<RunHistory>, 2> runs{cancelled(), cancelled()};
        work.beginStage(static_cast<double>(findings.outcomes.size() + 1) / static_cast<double>(scenarios.size()));
        work.forEach(sides.size(), [&, &steps = scenario](std::size_t side) {
            const Platform& platform = *sides[side];
            runs[side] = recordHistory(platform.project.world, withProfile(steps, platform.profile),
                                       platform.project.sources, work);
        });
        if (runs[0] && runs[1]) {
            findings.outcomes.push_back({name, std::move(*runs[0]), std::move(*runs[1])});
        } else {
            findings.verdict +=
                text::join("\n", name, " cannot run in both: ", runs[runs[0] ? 1 : 0].error().message, ".");
        }
    }
    return findings;
}

QString titleWithProfile(const Workbench& bench, const char* title) {
    return translate(title) + (bench.profile() != nullptr ? " (" + toQt(bench.profile()->name) + ")" : QString());
}

void compareWithSaved(MainWindow& window) {
    Workbench& bench = window.bench();
    std::optional<std::vector<NamedScenario>> scenarios = runnableScenarios(window);
    // Each side applies its own version of the profile.
    for (std::size_t index = 0; scenarios && index < scenarios->size(); ++index) {
        const Scenario& written = bench.design().scenarios[index].scenario;
        (*scenarios)[index].scenario.storage = written.storage;
        (*scenarios)[index].scenario.tick = written.tick;
    }
    const WorldDocument& document = bench.document();
    // A sample or a template has no file yet, so compare with its original text.
    const std::string saved =
        document.lastSeen(document.path()).value_or(bench.design().source != nullptr ? *bench.design().source : "");
    if (scenarios && saved.empty()) {
        bench.reportError({"this world has not been saved yet"});
    } else if (scenarios) {
        ComparisonDialog dialog(
            &window, {translate("Saved"), translate("Now")},
            [saved, path = document.path().empty() ? document.folder() / "world.yaml" : document.path(),
             profile = bench.profile() != nullptr ? bench.profile()->name : "", all = *scenarios,
             edited = Project{bench.worldWithFileSizes(), bench.preview().openedWorld().sources}](Work& work) {
                return compareAll(Document::parse(saved, path), edited, profile, all, work);
            },
            bench.focus().scenario.value_or(0));
        dialog.setWindowTitle(titleWithProfile(bench, "Compare with the Saved File"));
        dialog.exec();
    }
}

void tuneWorld(MainWindow& window) {
    Workbench& bench = window.bench();
    const std::optional<std::vector<NamedScenario>> scenarios = runnableScenarios(window);
    if (!scenarios) {
        return;
    }
    const World before = bench.world();
    const auto search = [world = bench.profiledWorld(), sources = bench.preview().openedWorld().sources,
                         all = *scenarios](Work& work) -> Result<Findings> {
        const Result<Tuning> tuning = tune(world, sources, all, 1, work);
        if (!tuning) {
            return tuning.error();
        }
        Findings findings{tuning->outcomes, tuning->verdict()};
        for (const Tuning::Change& change : tuning->changes) {
            findings.verdict += text::join("\n  • ", change.setting, ": from ", change.from, " to ", change.to);
        }
        if (!tuning->changes.empty()) {
            findings.change = [found = *tuning](World& target) { found.applyTo(target); };
        }
        return findings;
    };
    ComparisonDialog dialog(&window, {translate("Before"), translate("Tuned")}, search,
                            bench.focus().scenario.value_or(0));
    dialog.setWindowTitle(titleWithProfile(bench, "Tune"));
    if (dialog.exec() == QDialog::Accepted) {
        bench.edit(translate("Tune"), [&](Design& design) -> Status {
            if (design.world != before) {
                return Error{"the world was reloaded while it was being tuned"};
            }
            dialog.findings().change(design.world);
            return Done{};
        });
    }
}

} // namespace

void addAnalysisCommands(MainWindow& window, QMenu& menu) {
    LiveAnalysis& liveAnalysis = window.liveAnalysis();
    const auto addHeat = [&](const ActionSpec& spec, Heat heat) {
        QAction* action = addToggle(menu, spec, [&window, &liveAnalysis, heat](bool on) {
            liveAnalysis.showHeat(on ? heat : Heat::none);
            window.showDock("analysis");
        });
        QObject::connect(&liveAnalysis, &LiveAnalysis::changed, action,
                         [action, &liveAnalysis, heat] { action->setChecked(liveAnalysis.heat() == heat); });
    };
    addHeat({"heat-memory", translate("Worst-case &Memory"), Qt::Key_F6}, Heat::memory);
    addHeat({"heat-void", translate("Safe Speed without &Holes"), Qt::Key_F7}, Heat::noVoid);
    addHeat({"heat-coarse", translate("Safe Speed in &Full Detail"), Qt::Key_F8}, Heat::noCoarse);
    menu.addSeparator();
    addCommand(menu, {"compare", translate("&Compare with the Saved File...")},
               [&window] { compareWithSaved(window); });
    addCommand(menu, {"tune", translate("&Tune...")}, [&window] { tuneWorld(window); });
}

} // namespace farfield
