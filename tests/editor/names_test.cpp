
#include "editor/editor_driver.h"
#include "farfield/editing/structure.h"
#include "support/files.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QApplication>
#include <QDialog>
#include <QLabel>
#include <QMenu>
#include <QRegularExpression>
#include <QTextDocumentFragment>
#include <gmock/gmock.h>

namespace farfield::testing {
namespace {

QString rendered(const QString& text, Qt::TextFormat format = Qt::AutoText) {
    const bool rich = format == Qt::RichText || (format == Qt::AutoText && Qt::mightBeRichText(text));
    return rich ? QTextDocumentFragment::fromHtml(text).toPlainText() : text;
}

/// A single `&` marks a shortcut's letter.
QString captioned(QString text) {
    return text.replace(QRegularExpression("&(.)"), "\\1");
}

void addRows(QStringList& texts, const QAbstractItemModel& model, const QModelIndex& parent = {}) {
    for (int row = 0; row < model.rowCount(parent); ++row) {
        for (int column = 0; column < model.columnCount(parent); ++column) {
            const QModelIndex cell = model.index(row, column, parent);
            texts << cell.data().toString() << rendered(cell.data(Qt::ToolTipRole).toString());
        }
        addRows(texts, model, model.index(row, 0, parent));
    }
}

/// All that any widget shows or offers, as it would be read.
QStringList textsOnScreen() {
    QStringList texts;
    for (const QWidget* widget : QApplication::allWidgets()) {
        texts << rendered(widget->toolTip());
        if (const auto* label = qobject_cast<const QLabel*>(widget)) {
            texts << rendered(label->text(), label->textFormat());
        } else if (const auto* button = qobject_cast<const QAbstractButton*>(widget)) {
            texts << captioned(button->text());
        } else if (const auto* view = qobject_cast<const QAbstractItemView*>(widget);
                   view != nullptr && view->model() != nullptr) {
            addRows(texts, *view->model());
        }
        for (const QAction* action : widget->actions()) {
            const auto* menu = qobject_cast<const QMenu*>(widget);
            texts << captioned(action->text())
                  << (menu == nullptr || menu->toolTipsVisible() ? rendered(action->toolTip()) : "");
        }
    }
    return texts;
}

TEST(Names, AreShownAsTheyWereTypedInEveryLabelAndTooltip) {
    const QString name = "zq<b>&amp;\"'%1%2%n{0}</b>\nend";
    const ScratchFolder folder;
    EditorDriver editor(sourceFolder() / "tests/worlds/hills/world.yaml");
    Workbench& bench = editor.window.bench();
    ASSERT_TRUE(editor.window.files().openSample("mine-shaft"));
    const std::array kinds{ItemKind::world,  ItemKind::grouping, ItemKind::lod,      ItemKind::blueprint,
                           ItemKind::region, ItemKind::player,   ItemKind::keepAlive};
    bench.edit("Rename", [&](Design& design) {
        std::ignore = insertItem(design, {ItemKind::region});
        for (const ItemKind kind : kinds) {
            EXPECT_TRUE(renameItem(design, {kind}, name.toStdString() + (kind == ItemKind::keepAlive ? "s" : "")));
        }
        design.world.budget.memory = 1000; // for problems and warnings that name them
        design.world.groupings[0].lods[0].pool = {.kind = PoolKind::distance, .distance = 3};
    });
    ASSERT_TRUE(editor.document().saveAs(folder / "world.yaml"));
    ASSERT_TRUE(editor.window.files().openWorld(QString::fromStdString(folder / "world.yaml")));

    QStringList texts;
    for (const ItemKind kind : kinds) {
        editor.clickInOutline({kind});
        editor.showPanel("inspector");
        editor.trigger(kind == ItemKind::region ? "brush" : "select");
        texts << textsOnScreen();
    }
    editor.dragOnMap({editor.onMap(editor.actorPosition(0))}, {}, Qt::RightButton);
    texts << textsOnScreen();
    QApplication::activePopupWidget()->close();
    bench.selectCell({0, {6, 4}});
    for (const char* panel : {"why", "analysis", "pools", "events", "problems"}) {
        editor.showPanel(panel);
        editor.settle();
        texts << textsOnScreen();
    }
    editor.onDialog([&texts](QDialog& dialog) {
        texts << textsOnScreen();
        dialog.reject();
    });
    editor.trigger("export");

    texts.removeDuplicates();
    texts = texts.filter("zq", Qt::CaseInsensitive);
    EXPECT_GT(texts.size(), 15);
    for (QString text : texts) {
        // A message keeps to one line, by spelling the break.
        text.replace("\\n", "\n").replace(QChar::LineSeparator, '\n');
        EXPECT_EQ(text.count("zq", Qt::CaseInsensitive), text.count(name)) << text.toStdString();
    }
}

} // namespace
} // namespace farfield::testing
