-- A store of schema version 1, on tests/examples/machine.yaml. Never edit it: later releases must open it.
PRAGMA application_id = 1296322676;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE conversations (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    setup TEXT NOT NULL,
    title TEXT NOT NULL,
    digest TEXT NOT NULL,
    updated REAL NOT NULL,
    turns INTEGER NOT NULL,
    position TEXT NOT NULL
);
INSERT INTO "conversations" VALUES(1,'{"is":"Setup","domain":"machine.yaml","situation":"rush_hour","seed":1,"level":"advanced"}','A press with a bearing that wears out','ec118aa6d036bd425118bbc5c36c6ca3b6af1ad5dfcb7113fadca3d703f340e3',1.79891567247080469134e+09,10,'{"is":"Position","where":{"is":"Whereabouts","real":{"is":"Place","values":[["wear","worn"],["spares",2],["rush",true]],"preferences":[{"is":"Preference","kind":"weight","topic":{"is":"Topic","kind":"rewards","name":"output"},"amount":2.0}]},"supposed":{"is":"Place","values":[["wear","broken"],["spares",2],["rush",true]],"preferences":[{"is":"Preference","kind":"weight","topic":{"is":"Topic","kind":"rewards","name":"output"},"amount":2.0}]},"supposing":"bearing wear broken"},"level":"advanced","last":{"is":"Request","intent":"what_if","facts":[{"is":"Fact","variable":"wear","value":"broken"}]},"subject":{"is":"Request","intent":"recommend"},"notes":["discount","supposing"]}');
INSERT INTO "conversations" VALUES(2,'{"is":"Setup","domain":"machine.yaml","state":[["spares","1"]],"train":true}','A press with a bearing that wears out','ec118aa6d036bd425118bbc5c36c6ca3b6af1ad5dfcb7113fadca3d703f340e3',1.79891567343064475055e+09,4,'{"is":"Training","talk":{"is":"Position","where":{"is":"Whereabouts","real":{"is":"Place","values":[["wear","broken"],["spares",2],["rush",false]],"taken":["order"],"draws":1}},"level":"novice","last":{"is":"Request","intent":"act","actions":["order"]},"subject":{"is":"Request","intent":"recommend"},"notes":["points","discount"]},"drill":{"is":"Drill","learner":{"is":"Learner","decisions":1,"recent":[0],"mastery":[["replace",33],["spares",33]]},"episode":1,"starts":[[["wear","worn"],["spares",1],["rush",false]]],"decisions":[{"is":"Decision","number":1,"taken":["order"],"best":["replace"],"verdict":{"is":"Verdict","kind":"wrong","loss":1.985356327359412,"stake":1.542732135697996}}],"before":{"is":"Position","where":{"is":"Whereabouts","real":{"is":"Place","values":[["wear","worn"],["spares",1],["rush",false]]}},"level":"novice","last":{"is":"Request","intent":"why_not","actions":["order"]},"subject":{"is":"Request","intent":"why_not","actions":["order"]},"told":["actions:replace","actions:maintenance","components:bearing","variables:spares","components:store","schematic"]},"taught":["actions:replace","actions:maintenance","components:bearing","variables:spares","components:store","schematic"],"attempt":{"is":"Attempt","lit":"spares","held":{"is":"Request","intent":"chance"}}}}');
CREATE TABLE history (
    id INTEGER PRIMARY KEY,
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    entry TEXT NOT NULL
);
INSERT INTO "history" VALUES(1,1,'{"is":"Whereabouts","real":{"is":"Place","values":[["wear","worn"],["spares",1],["rush",true]]}}');
INSERT INTO "history" VALUES(2,1,'{"is":"Whereabouts","real":{"is":"Place","values":[["wear","worn"],["spares",2],["rush",true]]}}');
INSERT INTO "history" VALUES(3,1,'{"is":"Whereabouts","real":{"is":"Place","values":[["wear","worn"],["spares",2],["rush",true]],"preferences":[{"is":"Preference","kind":"weight","topic":{"is":"Topic","kind":"rewards","name":"output"},"amount":2.0}]}}');
CREATE TABLE marks (
    id INTEGER PRIMARY KEY,
    domain TEXT NOT NULL,
    mark TEXT NOT NULL
);
INSERT INTO "marks" VALUES(1,'"machine.yaml"','{"is":"Mark","credit":0,"concepts":["replace","spares"]}');
CREATE TABLE turns (
    conversation INTEGER NOT NULL REFERENCES conversations ON DELETE CASCADE,
    number INTEGER NOT NULL,
    question TEXT,
    blocks TEXT NOT NULL,
    PRIMARY KEY (conversation, number)
);
INSERT INTO "turns" VALUES(1,0,NULL,'["A press with a bearing that wears out.","A rush order is in and the bearing is worn. Right now: bearing wear worn, spare bearings at 1 and a rush order.","My advice: keep running. Running earns output and wears the bearing."]');
INSERT INTO "turns" VALUES(1,1,'options','["The three choices, best first, with their points:",{"is":"Bars","rows":[{"is":"Bar","label":"keep running","length":1.0,"figure":"51.4","marked":true},{"is":"Bar","label":"order a spare","length":0.9174722154852419,"figure":"50.4"},{"is":"Bar","label":"replace the bearing","length":0.1,"figure":"40.4"}],"numbered":true},"(Later shifts count for less in these figures.)"]');
INSERT INTO "turns" VALUES(1,2,'why not keep running?','["That is what I recommend: keep running."]');
INSERT INTO "turns" VALUES(1,3,'why not replace?','["It is better to keep running than to replace the bearing. That guards better against missing a rush order: expect that about 0.59 times, against 1.3.","Fitting a spare stops the press for one shift and removes all wear. To be fair, the other choice gives more time running at full output: about 5.5 shifts, against 4.7. Overall it is 11 points behind: 40.4 against 51.4.",{"is":"Balance","left":"replace the bearing","right":"keep running","rows":[{"is":"Bar","label":"deadline","length":1.0,"figure":"+11"},{"is":"Bar","label":"parts","length":0.09735485480497415,"figure":"+1.1"},{"is":"Bar","label":"output","length":-0.10155292247964515,"figure":"-1.1"}]}]');
INSERT INTO "turns" VALUES(1,4,'why not order?','["It is better to keep running than to order a spare. That means paying for a spare less often: about 1.6 times, against 2.1.","A spare usually arrives by the next shift. To be fair, the other choice gives more time running at full output: about 5 shifts, against 4.7. Overall it is 1 point behind: 50.4 against 51.4.",{"is":"Balance","left":"order a spare","right":"keep running","rows":[{"is":"Bar","label":"parts","length":1.0,"figure":"+2.1"},{"is":"Bar","label":"deadline","length":-0.2494677163665721,"figure":"-0.53"},{"is":"Bar","label":"output","length":-0.2780969723169979,"figure":"-0.59"}]}]');
INSERT INTO "turns" VALUES(1,5,'plan','["A likely path, if you follow my advice:",{"is":"Timeline","stops":[{"is":"Stop","when":"Now","what":"keep running","note":"until no rush order"},{"is":"Stop","when":"Then","what":"replace the bearing","note":"giving bearing wear new and spare bearings at 0"},{"is":"Stop","when":"Then","what":"keep running","note":"until bearing wear worn"},{"is":"Stop","when":"Then","what":"order a spare","note":"giving spare bearings at 1"}]},"From there the pattern repeats. The main risk comes now: ending up with bearing wear broken and a rush order (a chance of 24%). Then replace the bearing."]');
INSERT INTO "turns" VALUES(1,6,'help','["Ask in your own words.",{"is":"Table","header":["About","For example"],"rows":[["The advice","what should I do? / why? / more detail / prove it"],["Other choices","why not order a spare? / what are my options?"],["Supposing","what if bearing wear were new? / what would change the advice?"],["Looking ahead","what is the plan? / what are my chances? / how sure are you?"],["The facts","where do things stand? / what matters most? / what is bearing wear?"],["Your wishes","rule out order a spare / list my preferences"],["Moving on","do it / set bearing wear to new / undo / start over"],["The maths","show the calculation / show the policy"],["The chat","simpler / more technical / quit"]]}]');
INSERT INTO "turns" VALUES(1,7,'set spares to 2','["Noted: spare bearings at 2.","My advice stays the same: keep running."]');
INSERT INTO "turns" VALUES(1,8,'output matters more','["I will give output double weight. My advice stays the same: keep running.","That costs about 0.12 points by the original scoring. Expect paying for a spare more often: about 1.5 times instead of 0.97. The time spent running at full output rises from about 5 to 5.5 shifts."]');
INSERT INTO "turns" VALUES(1,9,'what if wear were broken?','["With bearing wear broken, my advice would be to replace the bearing, rather than keep running.","The outlook worsens, from 123 to 114 points. Expect missing a rush order more often: about 1.2 times instead of 0.48. The time spent running at full output rises from about 5.5 to 6.4 shifts.","Follow-up questions stay in this supposition until you say \u201cback to the real situation\u201d."]');
INSERT INTO "turns" VALUES(2,0,NULL,'["A press with a bearing that wears out. Type an action or its number, or \u201chint\u201d.","Episode 1.","Right now: bearing wear worn, spare bearings at 1 and no rush order. What do you do?\n1. keep running\n2. replace the bearing\n3. order a spare"]');
INSERT INTO "turns" VALUES(2,1,'hint','["Hint 1 of 4. Look at spare bearings, which matters most here. You have spare bearings at 1. A replacement needs a spare on the shelf."]');
INSERT INTO "turns" VALUES(2,2,'order a spare','["Wrong: it is best to replace the bearing. The mistake costs 2 points. The best choice means paying for a spare less often: about 1.8 times, against 2.1 if you order a spare. (Points add up all the gains and costs ahead, on average. Later shifts count for less in these figures.)","Fitting a spare stops the press for one shift and removes all wear. Maintenance gives up output now to protect output later. This choice affects the main bearing. The main bearing carries the crankshaft.","What matters most here is spare bearings, closely followed by bearing wear. A replacement needs a spare on the shelf. Spare bearings relate to the parts store. The store has room for two bearings.",{"is":"Diagram","spans":[["[ store: ",false],["1",true],[" ] ---> ( bearing: ",false],["worn",false],[" ) ---> [ press ] ---> rush order: ",false],["no",false],["",false]]},"You order a spare. You end up with spare bearings at 2 and bearing wear broken.","Right now: bearing wear broken, spare bearings at 2 and no rush order. What do you do?\n1. keep running\n2. replace the bearing"]');
INSERT INTO "turns" VALUES(2,3,'what are my chances?','["My answer would give the best choice away. Say \u201ctell me anyway\u201d to hear it, or ask for a \u201chint\u201d."]');
CREATE INDEX history_of_conversation ON history (conversation);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('conversations',2);
COMMIT;
