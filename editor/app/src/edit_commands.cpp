#include "actions.h"
#include "app/main_window.h"
#include "command_palette.h"
#include "common/qt_text.h"
#include "farfield/editing/labels.h"
#include "farfield/editing/measure.h"
#include "farfield/editing/structure.h"
#include "farfield/scenario/scenario_fields.h"
#include "farfield/world/limits.h"
#include "panels/outline.h"
#include "tools/placing.h"

namespace farfield {
namespace {

/// The Edit and World menus.
class EditCommands : public QObject {
    Q_DECLARE_TR_FUNCTIONS(EditCommands)

public:
    EditCommands(MainWindow& window, QMenu& edit, QMenu& world)
        : QObject(&window), window_(window), bench_(window.bench()), itemMenu_(new QMenu(&window)) {
        QUndoStack& history = bench_.document().history();
        QAction* undo = history.createUndoAction(this, tr("&Undo"));
        undo->setShortcut(QKeySequence::Undo);
        QAction* redo = history.createRedoAction(this, tr("&Redo"));
        redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
        edit.addActions({undo, redo});
        edit.addSeparator();
        addCellCommands(edit);
        edit.addSeparator();
        addItemCommands();
        edit.addActions(itemMenu_->actions());
        edit.addSeparator();
        addCommand(edit, {"search", tr("&Find in the Outline"), QKeySequence::Find}, [&window] {
            window.showDock("outline");
            window.outline().startSearch();
        });
        addCommand(edit, {"command-palette", tr("Find a Co&mmand..."), Qt::CTRL | Qt::Key_K}, [&window] {
            if (CommandPalette palette(window); palette.exec() == QDialog::Accepted) {
                palette.runChosen();
            }
        });
        addWorldCommands(world);
        window.outline().setMenus(&world, itemMenu_);
        connect(&bench_, &Workbench::focusChanged, this, &EditCommands::enable);
    }

private:
    const Item& item() const { return bench_.focus().item; }
    bool marksCells() const { return !bench_.focus().marquee.empty(); }

    void addCellCommands(QMenu& menu) {
        ToolHost& host = window_.host();
        cut_ = addCommand(menu, {"cut", tr("Cu&t Cells"), QKeySequence::Cut}, [&host] {
            host.copy();
            host.eraseMarked();
        });
        copy_ = addCommand(menu, {"copy", tr("&Copy Cells"), QKeySequence::Copy}, [&host] { host.copy(); });
        addCommand(menu, {"paste", tr("&Paste Cells"), QKeySequence::Paste}, [&host] { host.paste(); });
        addCommand(menu, {"deselect", tr("Dese&lect"), Qt::Key_Escape}, [this] {
            bench_.changeFocus([](Focus& focus) {
                const bool anything = focus.cell || !focus.asset.empty() || !focus.marquee.empty() || focus.recording;
                focus.item = anything || focus.tool != Tool::select ? focus.item : Item{};
                focus.tool = anything ? focus.tool : Tool::select;
                focus.others.clear();
                focus.cell.reset();
                focus.object.reset();
                focus.asset.clear();
                focus.marquee = {};
                focus.recording = false;
            });
        });
    }

    void addItemCommands() {
        addCommand(*itemMenu_, {"go-to", tr("&Go To"), Qt::SHIFT | Qt::Key_F}, [this] { goToItem(bench_, item()); });
        rename_ = addCommand(*itemMenu_, {"rename", tr("Re&name"), Qt::Key_F2}, [this] {
            window_.showDock("outline");
            window_.outline().renameSelected();
        });
        up_ = addCommand(*itemMenu_, {"up", tr("M&ove Up"), Qt::ALT | Qt::Key_Up}, [this] { move(-1); });
        down_ = addCommand(*itemMenu_, {"down", tr("Move Do&wn"), Qt::ALT | Qt::Key_Down}, [this] { move(1); });
        duplicate_ =
            addCommand(*itemMenu_, {"duplicate", tr("Dupl&icate"), Qt::CTRL | Qt::Key_D}, [this] { duplicate(); });
        delete_ = addCommand(*itemMenu_, {"delete", tr("&Delete"), QKeySequence::Delete},
                             [this] { marksCells() ? window_.host().eraseMarked() : remove(); });
    }

    void addWorldCommands(QMenu& menu) {
        for (const auto& [kind, text] : {std::pair{ItemKind::grouping, tr("Add a &Grouping")},
                                         {ItemKind::lod, tr("Add a &LOD Group")},
                                         {ItemKind::blueprint, tr("Add a &Blueprint")},
                                         {ItemKind::region, tr("Add a &Region")},
                                         {ItemKind::player, tr("Add a &Player")},
                                         {ItemKind::keepAlive, tr("Add a &Keep-alive")},
                                         {ItemKind::trigger, tr("Add a Tr&igger")},
                                         {ItemKind::worldSwitch, tr("Add a S&witch")},
                                         {ItemKind::profile, tr("Add a Pro&file")},
                                         {ItemKind::asset, tr("Add an &Asset")},
                                         {ItemKind::scenario, tr("Add a &Scenario")}}) {
            addCommand(menu, {"add-" + toQt(nounFor(kind)).toLower().replace(' ', '-'), text},
                       [this, what = kind] { add(what); });
        }
        menu.insertAction(menu.actions()[1], addCommand(menu,
                                                        {"add-empty-grouping",
                                                         tr("Add an &Empty Grouping"),
                                                         {},
                                                         tr("Start with no cells, and paint those that have content")},
                                                        [this] { addEmptyGrouping(); }));
        addCommand(menu, {"add-object", tr("Add an Ob&ject")},
                   [this] { bench_.changeFocus([](Focus& focus) { focus.tool = Tool::object; }); });
        steps_ = menu.addMenu(tr("Add a S&tep"));
        for (std::size_t kind = 0; kind < fields::stepNames.size(); ++kind) {
            addCommand(*steps_, {"add-step-" + toQt(fields::stepNames[kind]), toQt(labelOfStep(kind))}, [this, kind] {
                Item step{ItemKind::step, bench_.focus().scenario.value_or(0)};
                step.part = item().kind == ItemKind::step ? item().part + 1 : siblingCount(bench_.design(), step);
                bench_.edit(tr("Add a Step"), [&](Design& design) { insertStep(design, step, kind); });
                bench_.select(step);
            });
        }
        menu.addSeparator();
        addCommand(menu, {"region-from-loaded", tr("Make a Region from What Is L&oaded")},
                   [this] { regionFromLoaded(); });
    }

    void add(ItemKind kind) {
        if (kind == ItemKind::lod && bench_.world().groupings.empty()) {
            return;
        }
        Item fresh{kind, bench_.grouping()};
        fresh.listIndex() = kind == ItemKind::lod && item().kind == kind && item().index == fresh.index
                                ? item().part + 1
                                : siblingCount(bench_.design(), fresh);
        const MapView& map = window_.map();
        Vec3 middle = map.pointAt(map.mapFrame().area.center(), std::nullopt).value_or(Vec3{});
        middle = {std::round(middle.x), std::round(middle.y), std::round(middle.z)};
        if (kind == ItemKind::trigger) {
            placeTrigger(bench_, middle);
            return;
        }
        middle = kind == ItemKind::player ? standingAt(bench_, middle) : middle;
        if (bench_.edit((kind == ItemKind::asset ? tr("Add an %1") : tr("Add a %1")).arg(capitalised(nounFor(kind))),
                        [&](Design& design) { return insertItem(design, fresh, middle); })) {
            bench_.select(fresh);
            bench_.changeFocus([](Focus& focus) {
                focus.tool = focus.item.kind == ItemKind::region ? focus.tool : Tool::select;
            }); // a brush would now paint something else
        }
        if (kind == ItemKind::grouping || kind == ItemKind::blueprint || kind == ItemKind::asset ||
            kind == ItemKind::worldSwitch || kind == ItemKind::profile) {
            rename_->trigger();
        } else if (kind == ItemKind::region) {
            rename_->trigger();
            bench_.preview().setRegionLoaded(nameOf(bench_.design(), fresh), true);
            bench_.changeFocus([](Focus& focus) { focus.tool = focus.tool == Tool::box ? focus.tool : Tool::brush; });
        }
    }

    void regionFromLoaded() {
        const std::shared_ptr<const PreviewSnapshot> snapshot = bench_.preview().presentSnapshot();
        const Item fresh{ItemKind::region, static_cast<int>(bench_.world().regions.size())};
        const bool made = bench_.edit(tr("Make a Region"), [&](Design& design) -> Status {
            if (snapshot == nullptr || snapshot->statistics.shown == 0) {
                return Error{"nothing is loaded"};
            }
            std::vector<WorldCell> cells;
            for (const CellView& cell : snapshot->states->cells) {
                cells.push_back({.grouping = cell.address.grouping,
                                 .cell = cell.address.cell,
                                 .shownLod = cell.shownLod,
                                 .span = cell.span});
            }
            design.world.regions.push_back({.name = uniqueName(design, ItemKind::region, "loaded"),
                                            .cells = regionBoxesFor(*snapshot->scene->world, cells)});
            return Done{};
        });
        if (made) {
            bench_.select(fresh);
        }
    }

    void move(int by) {
        Item target = item();
        target.listIndex() += by;
        bench_.edit(tr("Reorder"), [&](Design& design) { moveItem(design, item(), target.listIndex()); });
        bench_.select(target);
    }

    /// Asks first if other items use what is to go.
    bool confirmRemoval(const std::vector<Item>& targets) {
        const Design& design = bench_.design();
        const Item& first = targets.front();
        const bool isOne = targets.size() == 1;
        const QString subject = isOne ? capitalised(describe(design, first)) : tr("The selection");
        if (const Status allowed = checkRemovable(design, first); !allowed && isOne && first.kind == ItemKind::asset) {
            askUser(window_, QMessageBox::Information, tr("%1 cannot be deleted.").arg(subject),
                    capitalised(allowed.error().message) + ".", {tr("OK")});
            return false;
        }
        if (constexpr std::size_t mostTraced = 20; targets.size() > mostTraced) { // finding their users would take long
            return askUser(window_, QMessageBox::Question, tr("Delete %1 items?").arg(targets.size()),
                           tr("Whatever refers to them will go too."), {tr("Delete"), tr("Cancel")}) == 0;
        }
        std::set<Item> users;
        for (const Item& target : targets) {
            if (target.kind > ItemKind::lod || siblingCount(design, target) > 1) {
                std::ranges::copy(usersOf(design, target), std::inserter(users, users.end()));
            }
        }
        std::erase_if(users, [&targets](const Item& user) { return std::ranges::count(targets, user) > 0; });
        QStringList lines;
        for (const Item& user : users) {
            lines << (lines.size() < 12 ? capitalised(describe(design, user))
                                        : tr("and %1 more").arg(users.size() - 12));
        }
        const QString fate = first.kind == ItemKind::lod ? tr("They will use the nearest LOD that is left.")
                             : first.kind == ItemKind::asset
                                 ? tr("Its objects will be deleted too, and the others will no longer need it.")
                                 : tr("Whatever in them refers to it will go too.");
        return users.empty() || askUser(window_, QMessageBox::Question, tr("%1 is used by:").arg(subject),
                                        lines.mid(0, 13).join('\n') + "\n\n" + fate, {tr("Delete"), tr("Cancel")}) == 0;
    }

    void remove() {
        if (const std::vector<Item> targets = bench_.selection(); confirmRemoval(targets)) {
            bench_.remove(targets);
            if (targets.front().kind == ItemKind::scenario) {
                emit bench_.statusMessage(tr("The scenario was closed. If it has a file, that stays."));
            }
        }
    }

    void duplicate() {
        const std::vector<Item> originals = bench_.selection();
        if (originals.size() == 1 && item().kind == ItemKind::object) {
            window_.host().duplicateObject(item());
            return;
        }
        Result<std::vector<Item>> copies = Error{};
        const bool made = bench_.edit(tr("Duplicate"), [&](Design& design) {
            copies = duplicateItems(design, originals);
            return copies ? Status(Done{}) : copies.error();
        });
        if (made) {
            bench_.select(copies->front(), *copies);
        }
    }

    void addEmptyGrouping() {
        const Item fresh{ItemKind::grouping, static_cast<int>(bench_.world().groupings.size())};
        const bool made = bench_.edit(tr("Add an Empty Grouping"), [&fresh](Design& design) {
            Status status = insertItem(design, fresh);
            if (const std::optional<Grid> grid = gridOf(design.world, design.world.groupings.back().grid)) {
                paint(design.world, {fresh}, grid->all());
            }
            return status;
        });
        if (made) {
            bench_.select(fresh);
            bench_.changeFocus([](Focus& focus) {
                focus.tool = Tool::brush;
                focus.paint = Paint::content;
            });
            rename_->trigger();
        }
    }

    void enable() {
        const bool inList = item().kind != ItemKind::world;
        const bool isOne = bench_.focus().others.empty();
        rename_->setEnabled(isOne && item().kind != ItemKind::step);
        duplicate_->setEnabled(inList);
        delete_->setEnabled(inList || marksCells());
        up_->setEnabled(isOne && inList && item().listIndex() > 0);
        down_->setEnabled(isOne && inList && item().listIndex() + 1 < siblingCount(bench_.design(), item()));
        cut_->setEnabled(marksCells());
        copy_->setEnabled(marksCells());
        steps_->setEnabled(bench_.focus().scenario.has_value());
        for (QAction* action : steps_->actions()) {
            action->setEnabled(steps_->isEnabled());
        }
    }

    MainWindow& window_;
    Workbench& bench_;
    QMenu* itemMenu_;
    QMenu* steps_ = nullptr;
    QAction* cut_ = nullptr;
    QAction* copy_ = nullptr;
    QAction* rename_ = nullptr;
    QAction* duplicate_ = nullptr;
    QAction* delete_ = nullptr;
    QAction* up_ = nullptr;
    QAction* down_ = nullptr;
};

} // namespace

void addEditCommands(MainWindow& window, QMenu& edit, QMenu& world) {
    new EditCommands(window, edit, world);
}

} // namespace farfield
