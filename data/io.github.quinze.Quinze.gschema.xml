<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <schema id="io.github.quinze.Quinze" path="/io/github/quinze/Quinze/">
    <key name="game-type" type="s">
      <default>'classic'</default>
      <summary>The order in which the numbers fill the cells</summary>
    </key>
    <key name="mode" type="s">
      <default>'easy'</default>
      <summary>The mode or challenge</summary>
    </key>
    <key name="display" type="s">
      <default>'numbers'</default>
      <summary>What each tile shows</summary>
    </key>
    <key name="width" type="i">
      <range min="2" max="50"/>
      <default>4</default>
      <summary>The board’s width</summary>
    </key>
    <key name="height" type="i">
      <range min="2" max="50"/>
      <default>4</default>
      <summary>The board’s height</summary>
    </key>
    <key name="missing-tile" type="s">
      <choices>
        <choice value="last"/>
        <choice value="random"/>
      </choices>
      <default>'last'</default>
      <summary>Which number is missing</summary>
    </key>
    <key name="picture" type="s">
      <default>''</default>
      <summary>The picture on the tiles; empty for plain numbers</summary>
    </key>
    <key name="picture-numbers" type="s">
      <choices>
        <choice value="alike"/>
        <choice value="all"/>
        <choice value="none"/>
      </choices>
      <default>'alike'</default>
      <summary>Which tiles of a picture carry their number</summary>
    </key>
    <key name="theme" type="s">
      <choices>
        <choice value="system"/>
        <choice value="day"/>
        <choice value="night"/>
      </choices>
      <default>'system'</default>
      <summary>Day or night</summary>
    </key>
    <key name="color" type="s">
      <choices>
        <choice value="blue"/>
        <choice value="teal"/>
        <choice value="green"/>
        <choice value="yellow"/>
        <choice value="orange"/>
        <choice value="red"/>
        <choice value="pink"/>
        <choice value="purple"/>
        <choice value="brown"/>
        <choice value="slate"/>
        <choice value="desktop"/>
      </choices>
      <default>'blue'</default>
      <summary>The colour of tiles and interface</summary>
    </key>
    <key name="multi-color" type="s">
      <choices>
        <choice value="off"/>
        <choice value="rows"/>
        <choice value="columns"/>
        <choice value="fringe"/>
        <choice value="fringe-3"/>
        <choice value="grids"/>
        <choice value="solved"/>
      </choices>
      <default>'off'</default>
      <summary>How tiles are coloured by their place in the goal</summary>
    </key>
    <key name="animation" type="s">
      <choices>
        <choice value="normal"/>
        <choice value="fast"/>
        <choice value="off"/>
      </choices>
      <default>'normal'</default>
      <summary>How fast tiles slide</summary>
    </key>
    <key name="anti-alias" type="b">
      <default>true</default>
      <summary>Round tiles and smooth numbers</summary>
    </key>
    <key name="tile-size" type="i">
      <range min="0" max="200"/>
      <default>0</default>
      <summary>The side of a tile in pixels; 0 fits the board to the window</summary>
    </key>
    <key name="sound" type="b">
      <default>false</default>
      <summary>Soft sounds for moves and wins</summary>
    </key>
    <key name="new-game-delay" type="b">
      <default>true</default>
      <summary>Ignore clicks for half a second after a solve</summary>
    </key>
    <key name="time-format" type="s">
      <choices>
        <choice value="tenths"/>
        <choice value="milliseconds"/>
        <choice value="seconds"/>
        <choice value="whole-seconds"/>
      </choices>
      <default>'tenths'</default>
      <summary>How times are written</summary>
    </key>
    <key name="show-moves" type="s">
      <choices>
        <choice value="on"/>
        <choice value="after-solve"/>
        <choice value="off"/>
      </choices>
      <default>'on'</default>
      <summary>When the move count shows</summary>
    </key>
    <key name="show-time" type="s">
      <choices>
        <choice value="on"/>
        <choice value="after-solve"/>
        <choice value="off"/>
      </choices>
      <default>'on'</default>
      <summary>When the time shows</summary>
    </key>
    <key name="show-tps" type="s">
      <choices>
        <choice value="on"/>
        <choice value="after-solve"/>
        <choice value="off"/>
      </choices>
      <default>'off'</default>
      <summary>When moves per second show</summary>
    </key>
    <key name="statistics" type="b">
      <default>true</default>
      <summary>Show the Statistics page</summary>
    </key>
    <key name="average-trim" type="s">
      <choices>
        <choice value="one"/>
        <choice value="five-percent"/>
      </choices>
      <default>'one'</default>
      <summary>How many solves an average drops at each end</summary>
    </key>
    <key name="count-dnfs" type="b">
      <default>false</default>
      <summary>Count a game that is given up as a DNF</summary>
    </key>
    <key name="strict-clock" type="b">
      <default>false</default>
      <summary>Keep the clock running while the game is paused</summary>
    </key>
    <key name="show-session" type="b">
      <default>false</default>
      <summary>Show the session beside the board</summary>
    </key>
    <key name="pause-on-focus-loss" type="b">
      <default>true</default>
      <summary>Pause when the window loses focus</summary>
    </key>
    <key name="pointer-hover" type="b">
      <default>false</default>
      <summary>Push tiles by moving the pointer, with no button held</summary>
    </key>
    <key name="move-on-press" type="b">
      <default>false</default>
      <summary>Push tiles on press, which gives up dragging</summary>
    </key>
    <key name="reverse-keys" type="b">
      <default>false</default>
      <summary>Keys move the gap instead of the tiles</summary>
    </key>
    <key name="key-bindings" type="a{sas}">
      <default>{}</default>
      <summary>Keys that differ from the defaults, by command</summary>
    </key>
    <key name="puzzle-pictures" type="b">
      <default>false</default>
      <summary>Play the puzzles with pictures instead of numbers</summary>
    </key>
    <key name="show-goal" type="b">
      <default>false</default>
      <summary>Keep the goal in sight</summary>
    </key>
    <key name="show-picture" type="b">
      <default>true</default>
      <summary>Keep the whole picture in sight in a picture game</summary>
    </key>
    <key name="welcomed" type="b">
      <default>false</default>
      <summary>Whether the first launch’s offer has been shown</summary>
    </key>
    <key name="course-progress" type="a{si}">
      <default>{}</default>
      <summary>How far each lesson of the course has been passed</summary>
    </key>
    <key name="daily-puzzles-tried" type="as">
      <default>[]</default>
      <summary>The daily tries of an earlier release, which are read once and then kept with the saved games</summary>
    </key>
    <key name="window-width" type="i">
      <range min="100" max="32767"/>
      <default>620</default>
      <summary>The window’s width</summary>
    </key>
    <key name="window-height" type="i">
      <range min="100" max="32767"/>
      <default>720</default>
      <summary>The window’s height</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
  </schema>
</schemalist>
