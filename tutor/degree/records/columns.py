"""The headings that a record's columns go by."""

COURSE_COLUMNS = {
    "code": "course code,code,course,course id,class,module code,module",
    "prefix": "prefix,subject,course subject,course prefix,subject code,abbrev,department,dept,subj",
    "number": "number,course number,catalog number,catalogue number,catalog nbr,course no,num",
    "title": "course title,title,course name",
}
CREDIT_HEADINGS = ",".join(
    [
        "credit hours,credits,credit,units,hours,course credits,cr,hrs,ects,ch,sch,sh,crd,crds,cred",
        *(
            f"{kind} {unit}"
            for kind in ("credit", "cr", "crd", "cred", "semester", "sem", "quarter", "qtr")
            for unit in ("hours", "hour", "hrs", "hr", "units", "credits", "cr", "credit hours", "cr hrs")
        ),
        "credit points,credit value,ects credits,number of credits,no of credits",
    ]
)
RECORD_COLUMNS = {
    **COURSE_COLUMNS,
    "student": "student id,student,mcid,student number,student no,emplid,sid,uin,netid,id,student name,"
    "learner",
    "name": "name",
    "term": "term,semester,term course,term code,year term,quarter,term taken,academic term,session,date,"
    "end date,date completed,completion date,completed on,grade date,start date",
    "year": "year,academic year",
    "grade": "final grade,official grade,grade earned,letter grade,course grade,grade,final mark,mark,result,"
    "grade%,mark%",
    "status": "status,outcome,enrollment status,enrolment status,source,credit type",
    "credits": f"{CREDIT_HEADINGS},hours course,credits attempted,hours attempted,attempted credits,"
    "attempted hours,units attempted,attempted",
    "earned": "credits earned,earned credits,hours earned,earned hours,units earned,earned",
    "counts_as": "counts as,equivalent,equivalent to,substitutes for,slot",
    "credit_cap": "credit cap,max credits,credit limit",
    "course_cap": "course cap,max courses,course limit",
    "target": "target,target term",
    "season": "season,next season",
}
SETTINGS = ("credit_cap", "course_cap", "target", "season")
# What `--column` calls them.
NAMEABLE = {"student": "student", "term": "term", "course": "code", "grade": "grade", "credits": "credits"}
