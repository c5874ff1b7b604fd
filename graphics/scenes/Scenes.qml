// Every scene is compiled at the start, so that none is late the first time that it is wanted.
pragma Singleton
import QtQuick

QtObject {
    readonly property var components: ({})

    function component(name: string): var {
        return components[name] ?? (components[name] = Qt.createComponent(name + ".qml"));
    }

    Component.onCompleted: {
        ["Answers", "Backdrop", "Banner", "Board", "Buzz", "Card", "Countdown", "Dial", "Dice", "Ladder"].forEach(component);
        ["Logo", "LowerThird", "Mark", "Question", "Rail", "Scores", "Slide", "Standings", "Strap"].forEach(component);
    }
}
