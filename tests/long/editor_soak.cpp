// Random actions in the real editor while it streams, and saves without end for another process to kill.
#include "analysis/live_analysis.h"
#include "document/design_files.h"
#include "editor/editor_driver.h"
#include "farfield/authoring/rewrite.h"
#include "farfield/editing/structure.h"
#include "style/theme.h"
#include "support/files.h"
#include "support/random_edits.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QLineEdit>
#include <QMenu>
#include <QTest>

#include <fstream>
#include <iostream>
#include <set>

namespace farfield::testing {
namespace {

namespace fs = std::filesystem;

class Monkey {
public:
    /// The folder holds world.yaml and heights.terrain, and in `level` a world of objects with a recording of it.
    Monkey(unsigned seed, fs::path folder)
        : random_(seed), folder_(std::move(folder)), pack_(readFile(folder_ / "heights.terrain")) {
        QObject::connect(&dismisser_, &QTimer::timeout, [] {
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                dialog->reject();
            } else if (QWidget* popup = QApplication::activePopupWidget()) {
                popup->close();
            }
        });
        dismisser_.start(150);
        reopenWindow();
    }

    void act() {
        struct Action {
            const char* name;
            int weight;
            void (Monkey::*perform)();
        };
        constexpr std::array actions{Action{"edit", 170, &Monkey::edit},
                                     Action{"undo or redo", 130, &Monkey::undoOrRedo},
                                     Action{"drag a pin", 100, &Monkey::dragPin},
                                     Action{"use a tool", 130, &Monkey::useTool},
                                     Action{"command", 140, &Monkey::command},
                                     Action{"work a control", 140, &Monkey::workControl},
                                     Action{"select", 80, &Monkey::select},
                                     Action{"change storage", 40, &Monkey::changeStorage},
                                     Action{"open", 40, &Monkey::open},
                                     Action{"save", 15, &Monkey::save},
                                     Action{"harm the pack", 10, &Monkey::damagePack},
                                     Action{"close", 5, &Monkey::reopenWindow}};
        int roll = below(1000);
        const auto* const chosen =
            std::ranges::find_if(actions, [&roll](const Action& action) { return (roll -= action.weight) < 0; });
        ++counts[chosen->name];
        (this->*chosen->perform)();
        QCoreApplication::processEvents();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        if (editor_->preview().hasRun() && !editor_->engine().statistics().settled()) {
            ++counts["ended while loading"];
        }
    }

    std::map<std::string, int> counts;

private:
    int below(std::int64_t count) { return static_cast<int>(random_() % std::max<std::int64_t>(count, 1)); }
    QPoint somewhereIn(const QWidget& widget) { return {below(widget.width()), below(widget.height())}; }
    Workbench& bench() { return editor_->window.bench(); }

    void edit() {
        if (!editor_->world().groupings.empty()) {
            bench().edit("Random", [this](Design& design) { editAtRandom(design, random_); });
        }
    }
    void undoOrRedo() { below(4) == 0 ? editor_->document().history().redo() : editor_->document().history().undo(); }

    void dragPin() {
        if (const std::shared_ptr<const PreviewSnapshot> now = editor_->preview().snapshot();
            now != nullptr && !now->actors.empty()) {
            editor_->trigger("select");
            editor_->pickUp(below(std::ssize(now->actors)));
            for (int moves = below(3); moves >= 0; --moves) {
                editor_->dragTo(somewhereIn(editor_->view()));
            }
            if (below(5) == 0) {
                editor_->view().cancelGesture();
            }
            editor_->drop();
        }
    }

    void useTool() {
        constexpr std::array tools{"select", "brush",      "box",    "fill",    "erase", "marquee",
                                   "player", "keep-alive", "object", "trigger", "route"};
        editor_->trigger(tools[below(tools.size())]);
        QList<QPoint> points{somewhereIn(editor_->map())};
        if (below(2) == 0) {
            points << points.front() + QPoint(below(60) - 30, below(60) - 30);
        }
        editor_->dragOnMap(points, {}, below(12) == 0 ? Qt::RightButton : Qt::LeftButton);
    }

    /// Triggers a random menu command, except those that quit or ask for files.
    void command() {
        QList<QAction*> all = editor_->window.findChildren<QAction*>();
        all.removeIf([](const QAction* action) {
            const QString id = action->objectName();
            return id.isEmpty() || !action->isEnabled() || id == "quit" || id.startsWith("save") ||
                   id.startsWith("open") || id.startsWith("import");
        });
        all[below(all.size())]->trigger();
    }

    /// Any button, list, slider or field that is on the screen: the brush's choices, fixes, search and the inspector.
    void workControl() {
        QList<QWidget*> all = editor_->window.findChildren<QWidget*>();
        all.removeIf([](const QWidget* widget) {
            const bool isCommand = widget->inherits("QToolButton") && !widget->actions().isEmpty();
            return !widget->isVisible() || !widget->isEnabled() || isCommand ||
                   !(widget->inherits("QAbstractButton") || widget->inherits("QComboBox") ||
                     widget->inherits("QAbstractSlider") || widget->inherits("QLineEdit") ||
                     widget->inherits("QAbstractItemView") || widget->inherits("farfield::TimelineGraph"));
        });
        QWidget* control = all[below(all.size())];
        const QPointer<QWidget> alive(control);
        if (control->inherits("QComboBox") || control->inherits("QAbstractSlider")) {
            QTest::keyClick(control, below(2) == 0 ? Qt::Key_Up : Qt::Key_Down);
        } else if (auto* field = qobject_cast<QLineEdit*>(control)) {
            field->selectAll();
            QTest::keyClicks(field, std::array{"", "0", "3", "50", "-1", "a", "2 MiB", "1, 2"}[below(8)]);
            if (alive != nullptr) {
                QTest::keyClick(field, Qt::Key_Return);
            }
        } else {
            const auto* list = qobject_cast<QAbstractItemView*>(control);
            QWidget* target = list != nullptr ? list->viewport() : control;
            QTest::mouseClick(target, Qt::LeftButton, below(4) == 0 ? Qt::ControlModifier : Qt::NoModifier,
                              somewhereIn(*target));
        }
    }

    std::optional<Item> someItem() {
        Item item{static_cast<ItemKind>(below(static_cast<int>(ItemKind::trigger) + 1))};
        if (item.kind == ItemKind::object) {
            item.index = below(std::ssize(editor_->world().groupings));
        }
        if (!item.isPart() || exists(bench().design(), item)) {
            item.listIndex() = below(siblingCount(bench().design(), item));
        }
        return exists(bench().design(), item) ? std::optional(item) : std::nullopt;
    }

    void select() {
        std::set<Item> others;
        for (int count = below(3) == 0 ? below(6) : 0; count > 0; --count) {
            if (const std::optional<Item> other = someItem(); other && other->kind != ItemKind::world) {
                others.insert(*other);
            }
        }
        if (const std::optional<Item> item = someItem(); item && (others.empty() || item->kind != ItemKind::world)) {
            bench().select(*item, {others.begin(), others.end()});
        }
        editor_->window.showDock(std::array{"inspector", "why", "analysis", "timeline", "assets", "pools", "events",
                                            "problems", "verdict", "guide"}[below(10)]);
    }

    void changeStorage() {
        const int preset = below(6);
        editor_->preview().setLiveStorage(
            preset == 5
                ? std::nullopt
                : std::optional(Storage{.preset = static_cast<StoragePreset>(preset), .fail = {below(2) * 0.3}}));
    }

    void open() {
        constexpr std::array samples{"highlands",  "horizon", "runner", "planet",
                                     "mine-shaft", "caves",   "rally",  "village"};
        FileCommands& files = editor_->window.files();
        const auto path = [this](const char* name) { return QString::fromStdString(folder_ / name); };
        const int roll = below(7);
        std::ignore = roll == 0   ? files.openRecording(path("level/play.recording"), [] { return true; })
                      : roll == 1 ? files.openWorld(path("level/world.yaml"))
                      : roll < 4  ? files.openWorld(path("world.yaml"))
                                  : files.openSample(samples[below(samples.size())]);
    }

    void save() {
        const fs::path file = folder_ / "saved.yaml";
        if (editor_->document().saveAs(file) &&
            rewrite("", loadDesign(file)->world).bytes != rewrite("", editor_->world()).bytes) {
            throw std::runtime_error("a saved world reads as another");
        }
    }

    /// Deletes, truncates, overwrites or restores the terrain pack.
    void damagePack() {
        const int damage = below(4);
        if (damage == 0) {
            fs::remove(folder_ / "heights.terrain");
        } else {
            std::ofstream(folder_ / "heights.terrain", std::ios::binary)
                << (damage == 1   ? pack_.substr(0, below(std::ssize(pack_)))
                    : damage == 2 ? std::string(pack_.rbegin(), pack_.rend())
                                  : pack_);
        }
    }

    void reopenWindow() {
        editor_.reset();
        editor_ = std::make_unique<EditorDriver>(fs::path(), QSize(1100, 700));
    }

    std::mt19937 random_;
    fs::path folder_;
    std::string pack_;
    QTimer dismisser_;
    std::unique_ptr<EditorDriver> editor_;
};

void saveForEver(const fs::path& file) {
    WorldDocument document;
    document.start(*loadDesign(file), file);
    for (int turn = 0;
         document.edit("Rename", [turn](Design& design) { design.world.name = turn % 2 == 0 ? "new" : "old"; }) &&
         document.save();
         ++turn) {
        std::cout << "saved\n" << std::flush;
    }
}

} // namespace
} // namespace farfield::testing

// editor-soak act FOLDER SEED COUNT, or editor-soak save WORLD
int main(int argc, char** argv) try {
    using namespace farfield::testing;
    const TemporaryHome home;
    const QApplication application(argc, argv);
    const QStringList arguments = QApplication::arguments();
    if (arguments.value(1) == "save") {
        saveForEver(arguments.value(2).toStdString());
        return 1;
    }
    farfield::applyTheme();
    fs::current_path(arguments.value(2).toStdString()); // where an unsaved world's export goes
    Monkey monkey(arguments.value(3).toUInt(), fs::current_path());
    for (int action = 1; action <= arguments.value(4).toInt(); ++action) {
        monkey.act();
        std::cout << (action % 500 == 0 ? std::to_string(action) + " actions\n" : "") << std::flush;
    }
    for (const auto& [name, count] : monkey.counts) {
        std::cout << name << ": " << count << '\n';
    }
    std::cout << "finished\n" << std::flush;
} catch (const std::exception& error) {
    std::cerr << "editor-soak: error: " << error.what() << '\n';
    return 1;
}
