#include "document/world_document.h"

#include "document/design_files.h"
#include "document/qt_text.h"
#include "farfield/formats/files.h"
#include "farfield/formats/rewrite.h"

namespace farfield {

namespace fs = std::filesystem;

WorldDocument::WorldDocument() {
    start({});
}

WorldDocument::~WorldDocument() = default;

QString WorldDocument::title() const {
    return !path_.empty() ? toQtPath(path_.filename()) : world().name.empty() ? tr("Untitled") : toQt(world().name);
}

void WorldDocument::start(Design design, const fs::path& path) {
    std::error_code ignored;
    path_ = path.empty() ? path : fs::absolute(path, ignored).lexically_normal();
    folder_ = path.empty() ? fs::current_path(ignored) : path_.parent_path();
    design_ = std::move(design);
    beforeGesture_.reset();
    history_.clear();
    stored_ = std::make_shared<StoredDesign>(design_, folder_, nullptr);
    savedWorld_ = {design_.world, design_.source};
    savedScenarios_.clear();
    onDisk_.clear();
    for (const ScenarioFile& file : design_.scenarios) {
        savedScenarios_[fileOf(file)] = file;
        if (!path.empty() && file.source != nullptr) {
            onDisk_[fileOf(file)] = *file.source;
        }
    }
    if (!path.empty() && design_.source != nullptr) {
        onDisk_[path_] = *design_.source;
    }
    emit started();
    emit changed();
    emit filesChanged();
}

void WorldDocument::replace(Design design) {
    design_ = std::move(design);
    emit changed();
}

Status WorldDocument::apply(const Edit& change) {
    Design draft = beforeGesture_.value_or(design_);
    Status status = change(draft);
    if (status && draft != design_) {
        if (!beforeGesture_) {
            beforeGesture_ = std::move(design_);
        }
        replace(std::move(draft));
    }
    return status;
}

void WorldDocument::commit(const QString& name) {
    const std::optional<Design> before = std::exchange(beforeGesture_, std::nullopt);
    if (before && *before != design_) {
        const UndoStep::State previous = stored_;
        stored_ = std::make_shared<StoredDesign>(design_, folder_, previous.get());
        history_.push(new UndoStep(name, previous, stored_, [this](const UndoStep::State& state) {
            beforeGesture_.reset();
            stored_ = state;
            replace(state->restore(folder_));
            emit filesChanged();
        }));
        emit filesChanged();
    }
}

void WorldDocument::revert() {
    if (std::optional<Design> before = std::exchange(beforeGesture_, std::nullopt)) {
        replace(std::move(*before));
    }
}

bool WorldDocument::isModified(const fs::path& file) const {
    if (file == path_) {
        return !savedWorld_ || savedWorld_->first != design_.world || savedWorld_->second != design_.source;
    }
    const auto saved = savedScenarios_.find(file);
    return std::any_of(design_.scenarios.begin(), design_.scenarios.end(), [&](const ScenarioFile& scenario) {
        return fileOf(scenario) == file && (saved == savedScenarios_.end() || saved->second != scenario);
    });
}

bool WorldDocument::isModified() const {
    return isModified(path_) || std::any_of(design_.scenarios.begin(), design_.scenarios.end(),
                                            [this](const ScenarioFile& file) { return isModified(fileOf(file)); });
}

Status WorldDocument::write(const fs::path& file, const std::string& bytes, bool keptAll, QStringList& backups) {
    const auto failure = [](const fs::path& path, const Status& status) {
        return Error{path.string() + ": " + status.error().message};
    };
    const Result<std::string> present = readFile(file);
    if (present && *present != bytes && !keptAll) {
        std::error_code ignored;
        fs::path backup = file.string() + ".bak";
        for (int number = 2; fs::exists(backup, ignored); ++number) {
            backup = file.string() + "." + std::to_string(number) + ".bak";
        }
        if (const Status kept = writeAtomically(backup, *present); !kept) {
            return failure(backup, kept);
        }
        backups << toQtPath(backup);
    }
    if (const Status written = present && *present == bytes ? Done{} : writeAtomically(file, bytes); !written) {
        return failure(file, written);
    }
    onDisk_[file] = bytes;
    return Done{};
}

Result<QStringList> WorldDocument::saveAs(const fs::path& path) {
    std::error_code ignored;
    const fs::path target = fs::absolute(path, ignored).lexically_normal();
    Design moved = design_;
    rebasePaths(moved.world, folder_, target.parent_path());
    QStringList backups;
    const Rewritten world = rewrite(moved.source != nullptr ? *moved.source : "", moved.world);
    if (const Status written = write(target, world.bytes, world.keptAll, backups); !written) {
        return written.error();
    }
    if (target != path_) {
        onDisk_.erase(std::exchange(path_, target));
    }
    savedWorld_ = {moved.world, moved.source};
    if (std::exchange(folder_, target.parent_path()) != folder_) {
        replace(std::move(moved));
    }

    Status status = Done{};
    for (const ScenarioFile& scenario : design_.scenarios) {
        const fs::path file = fileOf(scenario);
        if (onDisk_.contains(file) && !isModified(file) && fs::exists(file, ignored)) {
            continue;
        }
        const Rewritten text = rewrite(scenario.source != nullptr ? *scenario.source : "", scenario.scenario);
        const Result<std::string> present = readFile(file);
        const bool foreign = file == path_ || (present && !onDisk_.contains(file) && *present != text.bytes);
        const Status written = foreign ? Error{file.string() + ": another file has this name; rename the scenario"}
                                       : write(file, text.bytes, text.keptAll, backups);
        if (written) {
            savedScenarios_[file] = scenario;
        } else {
            savedScenarios_.erase(file);
            status = written;
        }
    }
    emit filesChanged();
    return status ? Result(backups) : status.error();
}

Result<int> WorldDocument::openScenario(const fs::path& path) {
    std::error_code ignored;
    const fs::path file = fs::absolute(path, ignored).lexically_normal();
    const std::vector<ScenarioFile>& open = design_.scenarios;
    const auto known = std::find_if(open.begin(), open.end(), [&](const ScenarioFile& other) {
        return onDisk_.contains(file) && fileOf(other) == file;
    });
    if (known != open.end()) {
        return static_cast<int>(known - open.begin());
    }
    const Result<ScenarioFile> scenario =
        loadScenario(path, (file.parent_path() == folder_ && !path_.empty() ? file.filename() : file).string());
    if (!scenario) {
        return scenario.error();
    }
    savedScenarios_[file] = *scenario;
    onDisk_[file] = *scenario->source;
    std::ignore = edit(tr("Open Scenario"), [&](Design& design) { design.scenarios.push_back(*scenario); });
    return static_cast<int>(open.size()) - 1;
}

std::vector<fs::path> WorldDocument::files() const {
    std::vector<fs::path> result(path_.empty() ? 0 : 1, path_);
    for (const ScenarioFile& scenario : design_.scenarios) {
        if (onDisk_.contains(fileOf(scenario))) {
            result.push_back(fileOf(scenario));
        }
    }
    return result;
}

std::vector<fs::path> WorldDocument::changedOutside() const {
    std::vector<fs::path> result = files();
    std::erase_if(result, [this](const fs::path& file) {
        const Result<std::string> present = readFile(file);
        const auto known = onDisk_.find(file);
        return present ? known != onDisk_.end() && known->second == *present : known == onDisk_.end();
    });
    return result;
}

Status WorldDocument::reload(const fs::path& file) {
    const bool isWorld = file == path_;
    Result<Design> world = isWorld ? loadDesign(file) : Design{};
    Result<ScenarioFile> scenario = isWorld ? ScenarioFile{} : loadScenario(file, {});
    if (!world || !scenario) {
        return !world ? world.error() : scenario.error();
    }
    onDisk_[file] = *(isWorld ? world->source : scenario->source);
    return edit(tr("Reload"), [&](Design& design) {
        if (isWorld) {
            savedWorld_ = {design.world = world->world, design.source = world->source};
        }
        for (ScenarioFile& other : design.scenarios) {
            if (fileOf(other) == file) {
                savedScenarios_[file] = other = {other.name, scenario->scenario, scenario->source};
            }
        }
    });
}

void WorldDocument::ignoreChange(const fs::path& file) {
    if (const Result<std::string> present = readFile(file)) {
        onDisk_[file] = *present;
    } else {
        onDisk_.erase(file);
    }
    savedWorld_ = file == path_ ? std::nullopt : savedWorld_;
    savedScenarios_.erase(file);
    emit filesChanged();
}

} // namespace farfield
